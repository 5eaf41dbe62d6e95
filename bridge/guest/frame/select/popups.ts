// Menus and lists close when they lose the focus, and the host's button for selection mode takes it. So while one is
// open, the screen does not hear that the focus has left the frame until the host has had its turn.
import { focusedElement, parentOf } from "../elements/tree.js";
import { later, methods } from "../state.js";

const POPUP = "[role=menu],[role=listbox],[aria-haspopup],[role=combobox]";
/** How far above its button a popup's anchor may be. */
const ANCHOR_DEPTH = 3;

/** What the screen has not been told. */
let held: { type: string; target: EventTarget }[] = [];

/** `isPicking` says whether selection mode is on, and `hasSelection` whether anything is selected. */
export function holdPopups(isPicking: () => boolean, hasSelection: () => boolean): void {
  /** WebKit gives no focus to a button that is pressed. */
  let pressed: WeakRef<EventTarget> | undefined;
  /** While a press or a key in the frame is being handled, a move of the focus is its doing. */
  let isActing = false;
  const act = (event: Event) => {
    if (event.type !== "keydown") pressed = new WeakRef(event.composedPath()[0]!);
    isActing = true;
    later(() => (isActing = false));
  };

  const hold = (event: FocusEvent) => {
    const { type, isTrusted, relatedTarget } = event;
    const target = event.composedPath()[0]!;
    if (!isTrusted || relatedTarget || isActing || !hasPopup([target, pressed?.deref()])) return;
    event.stopImmediatePropagation();
    if (!held.some((other) => other.type === type && other.target === target)) held.push({ type, target });
    // An element loses the focus before its window does, so it may yet turn out that a script took it.
    if (target !== self) later(() => document.hasFocus() && !held.some((each) => each.target === self) && resume());
  };

  /** With the person in the frame, it is only as if the focus had moved within it. */
  const resume = () => {
    if (isPicking()) return;
    const focused = focusedElement();
    held = held.filter(({ target }) => target !== self && target !== focused);
    release(focused === document.body ? null : focused);
  };

  for (const type of ["pointerdown", "mousedown", "keydown"]) addEventListener(type, act, true);
  for (const type of ["blur", "focusout"] as const) addEventListener(type, hold, true);
  for (const type of ["click", "keyup"]) addEventListener(type, () => held.length && later(resume), true);
  methods.departed = () => void (isPicking() || hasSelection() || document.hasFocus() || release(null));
}

function release(relatedTarget: Element | null): void {
  for (const { type, target } of held.splice(0)) {
    target.dispatchEvent(new FocusEvent(type, { bubbles: type === "focusout", composed: true, relatedTarget }));
  }
}

function hasPopup(near: (EventTarget | undefined)[]): boolean {
  const isOpen = (node: Element) =>
    node.matches("[aria-expanded=true],[role=menu],[role=listbox]") && node.getClientRects().length > 0;
  return Array.from(document.querySelectorAll(POPUP)).some(isOpen) || near.some(isBesidePopup);
}

/** One without roles is known by its shape: text that floats out of a box around the element that was last used. */
function isBesidePopup(used: EventTarget | undefined): boolean {
  let anchor = used instanceof Element ? used : null;
  for (let depth = 0; anchor && depth <= ANCHOR_DEPTH; depth++, anchor = parentOf(anchor)) {
    const { top, bottom } = anchor.getBoundingClientRect();
    for (const child of anchor.children) {
      const box = child.getBoundingClientRect();
      const isOutside = box.height > 1 && (box.top + box.height / 2 > bottom || box.top + box.height / 2 < top);
      if (isOutside && /absolute|fixed/.test(getComputedStyle(child).position) && child.textContent.trim()) return true;
    }
  }
  return false;
}
