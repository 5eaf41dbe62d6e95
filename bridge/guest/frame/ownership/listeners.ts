// Event listeners and observers end with their owner.
import { adopted, frame } from "../state.js";
import { caller, wrap } from "./caller.js";
import type { Owner } from "./owner.js";

type Options = AddEventListenerOptions | boolean | undefined;

/**
 * The owners that have added one listener for one event, by their keys, each with the way to take its cleanup back.
 * A function that an edit keeps may be added by the old code and by the new, and the engine holds it once.
 */
type Holders = Map<string, () => void>;

const listening = new WeakMap<EventTarget, WeakMap<object, Map<string, Holders>>>();
const { removeEventListener: remove } = EventTarget.prototype;

const captures = (options: Options) => !!(typeof options === "object" ? options?.capture : options);

export function trackListeners(): void {
  wrap(
    EventTarget.prototype,
    "addEventListener",
    (add) =>
      function (this: EventTarget | undefined, type: string, listener: EventListener, options?: Options) {
        const owner = !listener || frame.renderer?.isListening(this, listener) ? undefined : caller();
        if (owner === null) return;
        add.call(this, type, listener, options);
        if (owner) hold(owner, this ?? self, type, listener, captures(options));
      },
  );
  wrap(
    EventTarget.prototype,
    "removeEventListener",
    () =>
      function (this: EventTarget | undefined, type: string, listener: EventListener, options?: Options) {
        remove.call(this, type, listener, options);
        const events = listening.get(this ?? self)?.get(listener);
        const event = events && `${captures(options)} ${type}`;
        for (const takeBack of events?.get(event!)?.values() ?? []) takeBack();
        events?.delete(event!);
      },
  );

  // A channel that posts to itself is a timer by another name.
  self.MessageChannel = new Proxy(MessageChannel, {
    construct(Channel, args, newTarget) {
      const channel = Reflect.construct(Channel, args, newTarget) as MessageChannel;
      const owner = caller();
      for (const port of [channel.port1, channel.port2]) owner?.deferFor(port, close);
      return channel;
    },
  });

  for (const Observer of [MutationObserver, ResizeObserver, IntersectionObserver, PerformanceObserver]) {
    const prototype = Observer.prototype as { observe(...args: unknown[]): void; disconnect(): void };
    const releases = new WeakMap<object, () => void>();
    const disconnect = (observer: typeof prototype) => observer.disconnect();
    wrap(
      prototype,
      "observe",
      (observe) =>
        function (this: typeof prototype, ...args: unknown[]) {
          const owner = adopted.has(this) ? undefined : caller();
          if (owner === null) return;
          observe.apply(this, args);
          if (!owner) return;
          // It is the last user's.
          releases.get(this)?.();
          releases.set(this, owner.deferFor(this, disconnect));
        },
    );
  }
}

const close = (port: MessagePort) => port.close();

function hold(owner: Owner, target: EventTarget, type: string, listener: EventListener, capture: boolean): void {
  const listeners = listening.get(target) ?? new WeakMap<object, Map<string, Holders>>();
  const events = listeners.get(listener) ?? new Map<string, Holders>();
  const holders: Holders = events.get(`${capture} ${type}`) ?? new Map();
  listening.set(target, listeners.set(listener, events.set(`${capture} ${type}`, holders)));
  const { key } = owner;
  if (!holders.has(key))
    holders.set(key, owner.deferFor(target, remover(holders, key, type, new WeakRef(listener), capture)));
}

/** A listener often refers to its node, and must not keep that alive once it has been removed from the page. */
function remover(holders: Holders, key: string, type: string, listener: WeakRef<EventListener>, capture: boolean) {
  return (target: EventTarget) => {
    holders.get(key)?.();
    holders.delete(key);
    if (!holders.size) remove.call(target, type, listener.deref() ?? null, capture);
  };
}
