// What the stand-ins share.
import { ENDPOINT_CLOSED, messageOf, type RpcError } from "../../../protocol/errors.js";
import type { Kernel } from "../../../protocol/guest.js";
import { GESTURE_NUDGE, SAVE_STORAGE } from "../../../protocol/ready-made.js";

export const { assign, defineProperty } = Object;

/** Reports something withheld, and returns an error to throw that the runtime will not report again. */
export function refuse(kernel: Kernel, message: string, error?: object, place?: Error) {
  kernel.report("blocked", message, place);
  return assign(error ?? new DOMException(message, "NotAllowedError"), { vivariumReported: true });
}

/** Invokes a ready-made capability on behalf of ordinary code. `what` and `instead` word its faults. */
export async function request(kernel: Kernel, name: string, params: object, what: string, instead: string) {
  if (!kernel.granted(name)) {
    throw refuse(kernel, `${what} needs the capability "${name}", which the host has not granted. ${instead}`);
  }
  if (navigator.vendor.startsWith("Apple") && name !== SAVE_STORAGE) parent.parent.postMessage(GESTURE_NUDGE, "*");
  const place = new Error();
  try {
    await kernel.invoke(name, params);
  } catch (error) {
    throw isClosed(error) ? error : refuse(kernel, `${what} failed: ${messageOf(error)}`, undefined, place);
  }
}

/** Whether a call failed only because its screen was replaced, or is still being streamed. */
export const isClosed = (error: unknown) => (error as RpcError).code === ENDPOINT_CLOSED;

/** For a rejection that has been reported and that nobody else awaits. */
export const ignore = () => {};

/** Replaces a property, even one that has only a getter. */
export function define(owner: object, name: string, value: unknown): void {
  defineProperty(owner, name, { value, configurable: true, writable: true });
}

/** Adds an element that belongs to the frame, not to a screen. */
export function addOwn<Tag extends keyof HTMLElementTagNameMap>(kernel: Kernel, tag: Tag, properties: object) {
  return document.head.appendChild(kernel.adopt(assign(document.createElement(tag), properties)));
}

/**
 * Runs `act` where the browser would take the event's default action: after every handler, even if one stopped
 * the event, and unless one prevented it. Call it while the event is being captured at the window.
 */
export function byDefault(event: Event, act: () => void): void {
  const done = new AbortController();
  const { signal } = done;
  const finish = () => {
    if (signal.aborted) return;
    done.abort();
    if (!event.defaultPrevented) act();
  };
  const path = event.composedPath();
  // Added now, these come after the listeners that each node already has.
  for (const node of path) {
    for (const capture of [true, false]) {
      const isLast = !capture && (node === path.at(-1) || !event.bubbles);
      const check = (seen: Event) => seen === event && (isLast || event.cancelBubble) && finish();
      node.addEventListener(event.type, check, { capture, signal });
    }
  }
  event.stopImmediatePropagation = () => {
    Event.prototype.stopImmediatePropagation.call(event);
    queueMicrotask(finish);
  };
  // A capturing listener on the window itself stopped it.
  setTimeout(finish);
}

/** The innermost element on an event's path that matches, looking into open shadow roots too. */
export function onPath<T extends Element>(event: Event, selector: string): T | undefined {
  return event.composedPath().find((node) => (node as Element).matches?.(selector)) as T | undefined;
}
