// Selection mode. A person's input picks elements, and none of it reaches the screen's own code.
import { SELECTION_COUNT } from "../../../protocol/messages.js";
import {
  addStyle,
  checkedEntryOf,
  type Entry,
  entryOf,
  firstChildOf,
  focusedElement,
  frame,
  input,
  nextOf,
  onNamed,
  parentOf,
  previousOf,
  tell,
} from "../core.js";
import { describe } from "../inspect/describe.js";
import { elementSeenAt, endHitTests } from "./hit.js";
import { setMarks } from "./overlay.js";

const PICKING_CSS = "*{cursor:crosshair!important;user-select:none!important;-webkit-user-select:none!important}";

const STEPS: Record<string, (node: Element) => Element | null> = {
  ArrowUp: parentOf,
  ArrowDown: (node) => visibleFrom(firstChildOf(node), nextOf),
  ArrowLeft: (node) => visibleFrom(previousOf(node), previousOf),
  ArrowRight: (node) => visibleFrom(nextOf(node), nextOf),
};

/** Present while the mode is on. */
let style: HTMLStyleElement | undefined;
/** Entries, not nodes, so that the selection follows its elements through edits. */
let selected: Entry[] = [];
let isPressed = false;

input.hasSelection = () => selection().length > 0;
onNamed.add(dropWhatHasGone);

export function setSelectionMode(isOn: boolean): void {
  style?.remove();
  style = isOn ? addStyle(PICKING_CSS) : undefined;
  input.intercept = isOn ? intercept : undefined;
  endHitTests();
  hover(undefined);
  setMarks("selected", isOn ? selected : []);
}

export function select(entries: Entry[]): void {
  selected = entries;
  setMarks("selected", entries);
}

/** What is selected and on the screen. */
export function selection(): Entry[] {
  return selected.filter((entry) => entry.node && checkedEntryOf(entry.node) === entry);
}

/** The screen from before a stream may yet come back. */
function dropWhatHasGone(): void {
  if (frame.visible?.partial || selected.every(({ node }) => node)) return;
  announce(selected.filter(({ node }) => node));
}

function intercept(event: Event, preventsDefault: boolean): void {
  event.stopImmediatePropagation();
  if (preventsDefault) event.preventDefault();
  const { type } = event;
  const { button, shiftKey, ctrlKey, metaKey, relatedTarget } = event as MouseEvent;
  const adds = shiftKey || ctrlKey || metaKey;

  if (type === "pointermove") hover(entryUnder(event));
  else if (type === "focusin") hover(entryAt(focusedElement()));
  else if (type === "wheel") endHitTests();
  else if (type === "pointerout" && !relatedTarget) hover(undefined);
  else if (type === "pointerdown") isPressed = button === 0;
  // A disabled control gets no click, so a pointer picks as it lifts. A click with no pointer is assistive technology's.
  else if (type === "pointerup" ? isPressed : type === "click" && !(event.isTrusted && (event as MouseEvent).detail)) {
    isPressed = false;
    const entry = entryUnder(event);
    if (event.isTrusted) focus();
    pick(entry, adds);
  } else if (type === "keydown") press(event as KeyboardEvent);
}

function press(event: KeyboardEvent): void {
  const { key, shiftKey } = event;
  const current = selection().at(-1);
  if (key === "Escape") {
    if (current) announce([]);
  } else if (key === "Enter" || key === " ") {
    pick(entryAt(focusedElement()), shiftKey);
  } else if (Object.hasOwn(STEPS, key)) {
    const next = current && checkedEntryOf(STEPS[key]!(current.node!) ?? undefined);
    next?.node!.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (next) announce([...(shiftKey ? selection().filter((entry) => entry !== next) : []), next]);
  } else {
    // A list or a slider takes a new value from End or a letter, with no `beforeinput`.
    if (key !== "Tab" && focusedElement()?.matches("select,[type=range]")) event.preventDefault();
    return;
  }
  hover(undefined);
  event.preventDefault();
}

function pick(entry: Entry | undefined, adds: boolean): void {
  if (!entry) return;
  const current = adds ? selection() : [];
  announce(current.includes(entry) ? current.filter((other) => other !== entry) : [...current, entry]);
}

export function announce(entries: Entry[]): void {
  select(entries.slice(-SELECTION_COUNT));
  tell("picked", selected.map(describe));
}

let hovered: Entry | undefined;

function hover(entry: Entry | undefined): void {
  if (entry === hovered) return;
  hovered = entry;
  setMarks("hovered", entry ? [entry] : []);
}

/** Only a real pointer has a place. */
function entryUnder(event: Event): Entry | undefined {
  const { isTrusted, type, clientX, clientY } = event as PointerEvent;
  return entryAt((isTrusted && type !== "click" && elementSeenAt(clientX, clientY)) || event.composedPath()[0]);
}

function entryAt(target: EventTarget | null | undefined): Entry | undefined {
  let node = target instanceof Element ? target : null;
  while (node && !checkedEntryOf(node)) node = parentOf(node);
  return entryOf(node);
}

function visibleFrom(first: Element | null, step: typeof nextOf): Element | null {
  let node = first;
  while (node && !(entryOf(node) && isOnTheWay(node))) node = step(node);
  return node;
}

/** An element with no box of its own still leads to its children. */
function isOnTheWay(node: Element): boolean {
  return node.getClientRects().length > 0 || (!!firstChildOf(node) && getComputedStyle(node).display === "contents");
}
