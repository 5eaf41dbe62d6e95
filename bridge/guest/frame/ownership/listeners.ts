// A revision's event listeners and observers end with it.
import type { Revision } from "../render/revision.js";
import { adopted, frame } from "../state.js";
import { caller, wrap } from "./owner.js";

const signals = new WeakMap<Revision, AbortSignal>();

/** With a signal the engine does the bookkeeping, so a removed node is not kept alive by its listener. */
function signalOf(revision: Revision): AbortSignal {
  let signal = signals.get(revision);
  if (!signal) {
    const controller = new AbortController();
    signals.set(revision, (signal = controller.signal));
    revision.defer(() => controller.abort());
  }
  return signal;
}

export function trackListeners(): void {
  wrap(
    EventTarget.prototype,
    "addEventListener",
    (add) =>
      function (this: EventTarget, type: string, listener: EventListener, given?: AddEventListenerOptions | boolean) {
        const revision = frame.renderer?.isListening(this, listener) ? undefined : caller();
        if (revision === undefined) return add.call(this, type, listener, given);
        if (!revision) return;
        const options = typeof given === "object" ? { ...given } : { capture: given };
        const signal = options.signal ? AbortSignal.any([options.signal, signalOf(revision)]) : signalOf(revision);
        add.call(this, type, listener, { ...options, signal });
      },
  );

  // A channel that posts to itself is a timer by another name.
  self.MessageChannel = new Proxy(MessageChannel, {
    construct(Channel, args, newTarget) {
      const channel = Reflect.construct(Channel, args, newTarget) as MessageChannel;
      const ports = [new WeakRef(channel.port1), new WeakRef(channel.port2)];
      caller()?.defer(() => ports.forEach((port) => port.deref()?.close()));
      return channel;
    },
  });

  for (const Observer of [MutationObserver, ResizeObserver, IntersectionObserver, PerformanceObserver]) {
    const prototype = Observer.prototype as { observe(...args: unknown[]): void; disconnect(): void };
    const owners = new WeakMap<object, Revision>();
    wrap(
      prototype,
      "observe",
      (observe) =>
        function (this: typeof prototype, ...args: unknown[]) {
          const revision = adopted.has(this) ? undefined : caller();
          if (revision === null) return;
          observe.apply(this, args);
          if (!revision || owners.get(this) === revision) return;
          owners.set(this, revision);
          const observer = new WeakRef(this);
          revision.defer(() => {
            const alive = observer.deref();
            if (alive && owners.get(alive) === revision) alive.disconnect();
          });
        },
    );
  }
}
