// The listeners that are needed from the start: selection mode's must come before any other, and an edit
// has to know what a person did before it.
import { holdPopups } from "./popups.js";

const HELD_BACK =
  "click dblclick auxclick contextmenu mousedown mouseup pointerdown pointerup dragstart drop beforeinput paste cut submit";
/** These keep their default action, so that a person can still scroll and tab. */
const HIDDEN =
  "mousemove mouseover mouseout mouseenter mouseleave pointermove pointerover pointerout pointerenter pointerleave " +
  "pointercancel touchstart touchmove touchend touchcancel wheel focus blur focusin focusout keydown keyup keypress";

export const input: {
  intercept?: ((event: Event, preventsDefault: boolean) => void) | undefined;
  hasSelection?: () => boolean;
  readonly scrolled: Set<Element>;
  readonly typedIn: WeakSet<EventTarget>;
  /** When the screen's code last heard a press or a key, on `performance.now()`'s clock. */
  usedAt: number;
} = { scrolled: new Set(), typedIn: new WeakSet(), usedAt: -1 };

function onScroll({ target }: Event): void {
  const { scrolled } = input;
  if (!(target instanceof Element) || scrolled.has(target)) return;
  for (const node of scrolled) if (!node.isConnected) scrolled.delete(node);
  scrolled.add(target);
}

export function watchInput(): void {
  holdPopups(
    () => !!input.intercept,
    () => !!input.hasSelection?.(),
  );
  addEventListener("scroll", onScroll, true);
  addEventListener("input", ({ target }) => input.typedIn.add(target!), true);
  for (const type of HELD_BACK.split(" ")) addEventListener(type, (event) => input.intercept?.(event, true), true);
  for (const type of HIDDEN.split(" ")) {
    const options = { capture: true, passive: /^(touch|wheel)/.test(type) };
    addEventListener(type, (event) => input.intercept?.(event, false), options);
  }
  const noteUse = () => (input.usedAt = performance.now());
  for (const type of ["pointerdown", "click", "keydown", "input"]) addEventListener(type, noteUse, true);
}
