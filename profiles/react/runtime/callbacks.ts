// Lets the frame run a handler once more, when a person has answered the `confirm` or `prompt` that it asked.
// Sending the event again is not enough: a menu's item is gone by then, and a switch would flip back.
import type { Kernel } from "../../../bridge/protocol/guest.js";
import { nameOfKept } from "./components.js";
import type { Create } from "./elements.js";
import { handlersOf } from "./internals.js";

type Callback = (...args: unknown[]) => unknown;

/** A library acts on what an `onBefore…` returns, so calling that alone would do nothing. */
const CALLBACK = /^on(?!Before)[A-Z]/;

const watchers = new WeakMap<Callback, Callback>();
/** The outermost of the callbacks that a library is calling now. */
let running: { call(): void; takesEvent: boolean } | undefined;
let mayAsk = false;

export function noticeQuestions(kernel: Kernel): void {
  kernel.use({ prepare: (_, mentions) => void (mayAsk = mentions.has("confirm") || mentions.has("prompt")) });
}

/** If the source asks questions, the callbacks that it gives to libraries are watched. */
export function watchCallbacks(create: Create): Create {
  return (type, props, ...rest) => {
    if (mayAsk && typeof type !== "string" && !nameOfKept(type)) {
      for (const [name, value] of Object.entries(props)) {
        if (typeof value === "function" && CALLBACK.test(name)) props[name] = watcherOf(value as Callback);
      }
    }
    return create(type, props, ...rest);
  };
}

/** `Renderer.recall`. */
export function recall(event: Event | undefined): typeof running {
  if (running || event?.type !== "click") return running;
  // React hears no more events from an element that it has removed.
  const props = event.composedPath().map((node) => (node instanceof Element ? handlersOf(node) : undefined));
  const onClick = props.find((each) => each?.onClick)?.onClick as Callback | undefined;
  return onClick && { call: () => void onClick(event), takesEvent: true };
}

/** The same function always has the same watcher, so a library's memos and effects see no change. */
function watcherOf(callback: Callback): Callback {
  let watcher = watchers.get(callback);
  if (!watcher) {
    watcher = new Proxy(callback, { apply: run });
    watchers.set(callback, watcher).set(watcher, watcher);
  }
  return watcher;
}

function run(callback: Callback, owner: unknown, args: unknown[]): unknown {
  const outer = running;
  const takesEvent = ((args[0] as { nativeEvent?: unknown } | undefined)?.nativeEvent ?? args[0]) instanceof Event;
  running ??= { call: () => void callback.apply(owner, args), takesEvent };
  try {
    return callback.apply(owner, args);
  } finally {
    running = outer;
  }
}
