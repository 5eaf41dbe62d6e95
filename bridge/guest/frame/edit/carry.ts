// Keeps a person's place when an edit remounts elements: what they typed, their focus and their scroll.
import { type Entry, entryOf, frame, input, settleEntries } from "../core.js";
import { holdAnimations } from "../stream/animations.js";

type Field = HTMLInputElement & HTMLTextAreaElement;

const { scrolled, typedIn } = input;

const STATEFUL = "input,textarea,select,details,dialog";
/** Asking every element for its scroll would slow each edit. A scroll's event waits for the next frame, hence the guess. */
const SCROLLABLE = "[class*=overflow],[class*=scroll],[style*=overflow],[style*=scroll]";

/** Notes the place now, and returns the function that puts it back on whichever nodes hold those ids by then. */
export function holdPlace(): () => void {
  const steps: (() => void)[] = [];
  /** `always` is for what a node loses merely by being moved or hidden. */
  const carry = <T extends Element>(entry: Entry | undefined, restore: (node: T) => void, always?: boolean) => {
    const old = entry?.node;
    steps.push(() => {
      const node = entry?.node;
      if (node && node.localName === old!.localName && (always || node !== old)) restore(node as T);
    });
  };

  settleEntries();
  for (const old of document.body.querySelectorAll(STATEFUL)) {
    const entry = entryOf(old);
    if (old.matches("input,textarea")) carry(entry, holdField(old as Field), true);
    else if (old.firstChild) {
      const wasModal = old.matches("dialog:modal");
      carry(entry, (node) => copyValue(old, node, wasModal));
    }
  }
  for (const old of new Set([...scrolled, ...document.body.querySelectorAll(SCROLLABLE)])) {
    const { scrollLeft, scrollTop } = old;
    if (scrollLeft || scrollTop) carry(entryOf(old), (node) => scroll(node, scrollLeft, scrollTop), true);
  }

  const active = document.activeElement as Field | null;
  if (active && document.hasFocus()) {
    const { selectionStart, selectionEnd, selectionDirection } = active;
    const refocus = (node: Field) => {
      if (document.activeElement === node && node === active) return;
      node.focus({ preventScroll: true });
      if (selectionStart !== null && typeof node.selectionStart === "number") {
        node.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
      }
    };
    carry(entryOf(active), refocus, true);
  }

  if (frame.loading?.partial || frame.visible?.partial) steps.push(holdAnimations());

  const { scrollX, scrollY } = self;
  if (scrollX || scrollY) steps.push(() => scroll(document.documentElement, scrollX, scrollY));
  return () => steps.forEach((step) => step());
}

function scroll(node: Element, left: number, top: number): void {
  if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo({ left, top, behavior: "instant" });
}

/** Only what the person changed is copied, so that an edit to a default value shows. */
function copyValue(old: Element, node: Element, wasModal: boolean): void {
  if (frame.renderer?.controls(node)) return;
  if (old instanceof HTMLSelectElement) {
    if (Array.from(old.options).every((option) => option.selected === option.defaultSelected)) return;
    const chosen = Array.from(old.selectedOptions, (option) => option.value);
    const options = Array.from((node as HTMLSelectElement).options);
    if (options.some(({ value }) => chosen.includes(value)))
      for (const each of options) each.selected = chosen.includes(each.value);
  } else {
    const dialog = node as HTMLDialogElement;
    if (wasModal && !dialog.open) dialog.showModal();
    else if ((old as HTMLDialogElement).open) dialog.open = true;
  }
}

/** A field's ticks are read now, since a new radio button of the same name unchecks the old one. */
function holdField(old: Field): (node: Field) => void {
  const { checked, defaultChecked, defaultValue } = old;
  return (node) => {
    const isSame = node === old;
    const group = isSame && checked && node.type === "radio" ? document.getElementsByName(node.name) : undefined;
    if (group && !Array.from(group).some((each) => (each as Field).checked)) node.checked = true;
    if (frame.renderer?.controls(node)) return;

    if (/^(checkbox|radio)$/.test(old.type)) {
      if (!isSame && checked !== defaultChecked) node.checked = checked;
      else if (checked === defaultChecked && isSame && node.defaultChecked !== checked) node.checked = !checked;
    } else if (old.type === "file" || node.type === "file") {
      if (!isSame && old.type === node.type) node.files = old.files;
    } else if (isSame) {
      // A renderer may set a default as the value too, so a new one would not show.
      if (node.value === defaultValue && node.defaultValue !== defaultValue) node.value = node.defaultValue;
    } else if (old.value !== old.defaultValue && (typedIn.has(old) || node.value === node.defaultValue)) {
      node.value = old.value;
      if (typedIn.has(old)) typedIn.add(node);
    }
  };
}
