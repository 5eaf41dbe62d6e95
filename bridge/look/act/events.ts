// The events of a pointer and of the focus, in the order in which a browser sends them.
import { frame, input, isWithin, later, parentOf, shadowOf } from "../../guest/frame/core.js";

export interface Point {
  clientX: number;
  clientY: number;
}

/** A renderer may answer an event in a task of its own. */
export const pause = (ms = 0) => new Promise<void>((resolve) => later(resolve, ms));

/** Whether nothing has prevented its default. Selection mode, which is for a person, does not take it. */
export function send(
  target: Element,
  Kind: new (type: string, init: object) => Event,
  type: string,
  init: object = {},
): boolean {
  const travels = !/(enter|leave)$|^(focus|blur)$/.test(type);
  const event = new Kind(type, { bubbles: travels, cancelable: travels, composed: true, view: window, ...init });
  return unselecting(() => target.dispatchEvent(event));
}

export function unselecting<Result>(work: () => Result): Result {
  const { intercept } = input;
  input.intercept = undefined;
  try {
    return work();
  } finally {
    input.intercept ??= intercept;
  }
}

const POINTER = { pointerId: 1, pointerType: "mouse", isPrimary: true };

/** Both the pointer's event and the mouse's. */
function point(target: Element, type: string, init: object): boolean {
  const isFree = send(target, PointerEvent, `pointer${type}`, { ...POINTER, ...init });
  return (isFree || !/down|up/.test(type)) && send(target, MouseEvent, `mouse${type}`, init);
}

let hovered: Element | undefined;

export async function hover(target: Element, at: Point): Promise<void> {
  const before = hovered?.isConnected ? hovered : undefined;
  const only = (one: Element | undefined, other: Element | undefined) => {
    const nodes: Element[] = [];
    for (let node = one ?? null; node && !isWithin(other ?? null, node); node = parentOf(node)) nodes.push(node);
    return nodes;
  };
  hovered = target;
  if (before && before !== target) point(before, "out", { ...at, relatedTarget: target });
  for (const node of only(before, target)) point(node, "leave", { ...at, relatedTarget: target });
  if (before !== target) point(target, "over", { ...at, relatedTarget: before });
  for (const node of only(target, before).reverse()) point(node, "enter", { ...at, relatedTarget: before });
  point(target, "move", at);
  await pause();
}

export async function click(target: Element, at: Point): Promise<void> {
  await hover(target, at);
  const release = lendPointer();
  try {
    if (point(target, "down", { ...at, buttons: 1, detail: 1 })) focus(target.closest(FOCUSABLE) ?? undefined);
    await pause();
    point(target, "up", { ...at, detail: 1 });
    // The frame's own `click` keeps a label from taking the keyboard out of the host's page.
    const quiet = target.closest<HTMLElement>("label,[popovertarget],[commandfor]");
    if (quiet && !target.closest("input,select,textarea,label :is(a,button)")) unselecting(() => quiet.click());
    else send(target, PointerEvent, "click", { ...POINTER, ...at, detail: 1 });
  } finally {
    release();
  }
}

/** No real pointer is down, so the browser would refuse to capture one. */
function lendPointer(): () => void {
  const { setPointerCapture, releasePointerCapture, hasPointerCapture } = Element.prototype;
  const holders = new Set<Element>();
  Object.assign(Element.prototype, {
    setPointerCapture(this: Element) {
      holders.add(this);
    },
    releasePointerCapture(this: Element) {
      holders.delete(this);
    },
    hasPointerCapture(this: Element) {
      return holders.has(this);
    },
  });
  return () => Object.assign(Element.prototype, { setPointerCapture, releasePointerCapture, hasPointerCapture });
}

/** The element at a point, also inside a shadow root. */
export function elementAt({ clientX, clientY }: Point): Element | null {
  let node = document.elementFromPoint(clientX, clientY);
  for (let inner; (inner = node && shadowOf(node)?.elementFromPoint(clientX, clientY)) && inner !== node;) node = inner;
  return node;
}

const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]";

/** The keyboard stays with the person. Until they press something, the screen is only told that its focus has moved. */
let focused: Element | undefined;
const real = Object.getOwnPropertyDescriptor(Document.prototype, "activeElement")!.get! as () => Element | null;

export function focus(target: Element | undefined): void {
  const before = document.activeElement === document.body ? undefined : (document.activeElement ?? undefined);
  if (before === target) return;
  focused = document.body;
  if (before) for (const type of ["blur", "focusout"]) send(before, FocusEvent, type, { relatedTarget: target });
  // A listener may have moved it elsewhere.
  if (focused !== document.body || !target) return;
  focused = target;
  for (const type of ["focus", "focusin"]) send(target, FocusEvent, type, { relatedTarget: before });
}

Object.defineProperty(document, "activeElement", {
  configurable: true,
  get() {
    if (!frame.isActedOn || !focused?.isConnected) focused = undefined;
    return focused ?? real.call(document);
  },
});
const own = HTMLElement.prototype.focus;
HTMLElement.prototype.focus = function (options) {
  own.call(this, options);
  follow(this);
};

/** The screen's own code has asked for the focus, which it gets for real only if the person is in the frame. */
function follow(node: Element): void {
  if (!frame.isActedOn || !node.isConnected || !node.matches(FOCUSABLE) || node.matches(":disabled")) return;
  if (real.call(document) === node) focused = node;
  else focus(node);
}
