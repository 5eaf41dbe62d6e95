// A frame can take the keyboard from the host page at any time. Here it cannot until the person is in it. What asked
// for the focus meanwhile gets it when they come, unless they choose something else.
import { wrap } from "../ownership/caller.js";
import { frame } from "../state.js";
import { isAnswering, isPresent } from "./person.js";
import { scrollWithinFrame } from "./scrolling.js";
import { define } from "./tools.js";

type Method = (this: HTMLElement, ...args: unknown[]) => unknown;

/** A click on one of these moves the focus, even when a script makes it. */
const CLICK_FOCUSES = "label,[popovertarget],[commandfor]";

/** The last element that asked for the focus and did not get it. */
let waiting: HTMLElement | undefined;
/** The box of a question, which keeps the focus from the screen's code for as long as it has it. */
let keeper: Element | undefined;

export function installFocus(): void {
  for (const kind of [HTMLElement, SVGElement, self.MathMLElement]) replace(kind, ["focus"], focusPolitely);
  const focusFrame = self.focus.bind(self);
  define(self, "focus", () => void (isPresent() && focusFrame()));

  // These focus something as a side effect.
  const unfocusing = (native: Method): Method =>
    function (...args) {
      return withoutTakingFocus(() => native.apply(this, args), this);
    };
  const opening = (native: Method) => unfocusing(placeBeforeFocus(native));
  replace(self.HTMLDialogElement, ["show", "showModal"], opening);
  replace(self.HTMLDialogElement, ["close", "requestClose"], unfocusing);
  replace(HTMLElement, ["showPopover", "togglePopover"], opening);
  replace(HTMLElement, ["hidePopover"], unfocusing);
  for (const kind of [HTMLInputElement, HTMLTextAreaElement]) replace(kind, ["select"], unfocusing);
  replace(HTMLElement, ["click"], (native) => {
    const quiet = unfocusing(native);
    return function () {
      return (this.closest(CLICK_FOCUSES) ? quiet : native).call(this);
    };
  });
  for (const kind of [HTMLFormElement, HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement]) {
    const check = kind.prototype.checkValidity as Method;
    replace(
      kind,
      ["reportValidity"],
      (report) =>
        function () {
          return (isPresent() ? report : check).call(this);
        },
    );
  }

  // The first key to come up in the frame is the Tab that led here.
  for (const type of ["click", "keyup"]) addEventListener(type, (event) => event.isTrusted && welcome(), true);
}

/** Runs something that would focus an element, and keeps it from that while the person is elsewhere. */
export function withoutTakingFocus<Result>(act: () => Result, subject?: HTMLElement): Result {
  if (isPresent()) return act();
  // A modal dialog is exempt from what its ancestors say.
  return whileInert(
    [document.documentElement, ...document.querySelectorAll("dialog"), ...(subject ? [subject] : [])],
    act,
  );
}

/** Nothing that is inert can be focused, whatever asks. */
function whileInert<Result>(elements: HTMLElement[], act: () => Result): Result {
  const changed = elements.filter((element) => !element.inert);
  for (const element of changed) element.inert = true;
  try {
    return act();
  } finally {
    for (const element of changed) element.inert = false;
  }
}

/** The browser would scroll the host page to where a dialog opens, before the frame could move it into sight. */
function placeBeforeFocus(open: Method): Method {
  const isDrawn = (element: HTMLElement) => element.getClientRects().length > 0;
  return function (...args) {
    if (!frame.placeOverlays || !isPresent() || isDrawn(this)) return open.apply(this, args);
    const result = whileInert([this], () => open.apply(this, args));
    frame.placeOverlays();
    const candidates = [...this.querySelectorAll<HTMLElement>("[autofocus]")];
    if (this instanceof HTMLDialogElement) candidates.push(...this.querySelectorAll<HTMLElement>("*"));
    const first = candidates.find((each) => each.tabIndex >= 0 && canTakeFocus(each) && isDrawn(each));
    if (first || this instanceof HTMLDialogElement) (first ?? this).focus();
    return result;
  };
}

/** Lets `box` keep the focus. The result hands it to what asked for it meanwhile, or else back to where it is now. */
export function keepFocusIn(box: Element): () => void {
  const before = document.activeElement as HTMLElement | null;
  keeper = box;
  return () => {
    const next = waiting?.isConnected ? waiting : before;
    keeper = undefined;
    next?.focus({ preventScroll: true });
  };
}

function focusPolitely(native: Method): Method {
  return function (given) {
    const options = given as FocusOptions | undefined;
    const isKeepers = !!keeper?.contains(this);
    const mayMove = isPresent() && (isKeepers || !keeper?.contains(document.activeElement));
    if (!isKeepers && canTakeFocus(this)) waiting = mayMove ? undefined : this;
    // The browser's own scrolling would go on to the host page.
    const mayScroll = mayMove && isAnswering();
    if (mayScroll && !options?.preventScroll) frame.placeOverlays?.();
    if (mayMove) native.call(this, mayScroll ? options : { ...options, preventScroll: true });
    if (!mayScroll && !options?.preventScroll && canTakeFocus(this)) scrollWithinFrame(this, { block: "nearest" });
  };
}

function canTakeFocus(element: HTMLElement): boolean {
  const isControl = element.tabIndex >= 0 || element.hasAttribute("tabindex") || element.isContentEditable;
  return isControl && element.isConnected && !element.matches(":disabled");
}

/** The person has come. What was waiting gets the focus if they chose nothing else, or if it is in a dialog. */
function welcome(): void {
  if (!waiting || keeper?.isConnected) return;
  const [element, active] = [waiting, document.activeElement];
  waiting = undefined;
  const dialog = element.closest("[role$=dialog]");
  const isFree = active === document.body && getSelection()?.type !== "Range";
  if (isFree || (dialog && !dialog.contains(active))) element.focus({ preventScroll: true });
}

function replace(kind: { prototype: object } | undefined, names: string[], make: (native: Method) => Method): void {
  for (const name of names) wrap(kind?.prototype as Record<string, Method> | undefined, name, make);
}
