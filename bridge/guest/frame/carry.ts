// Keeps a person's place when an edit remounts elements: what they typed, their focus and their scroll.
import { type Entry, entryOf, liveEntries } from "./elements/registry.js";
import { frame } from "./state.js";

type Field = HTMLInputElement & HTMLTextAreaElement;

const scrolled = new WeakSet<EventTarget>();
addEventListener("scroll", ({ target }) => scrolled.add(target!), true);

/** Asking every element for its scroll would slow each edit. A scroll's event waits for the next frame, hence the guess. */
function mayBeScrolled(node: Element): boolean {
  return scrolled.has(node) || /overflow|scroll/.test(`${node.getAttribute("class")} ${node.getAttribute("style")}`);
}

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

  for (const entry of liveEntries()) {
    const old = entry.node!;
    if (!old.firstChild && !/^(input|textarea)$/.test(old.localName)) continue;
    if (/^(input|textarea|select|details|dialog)$/.test(old.localName)) {
      const wasModal = old.matches("dialog:modal");
      carry(entry, (node) => copyValue(old, node, wasModal));
    }
    if (!mayBeScrolled(old)) continue;
    const { scrollLeft, scrollTop } = old;
    if (scrollLeft || scrollTop) carry(entry, (node) => scroll(node, scrollLeft, scrollTop), true);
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
  } else if (old instanceof HTMLDetailsElement || old instanceof HTMLDialogElement) {
    const dialog = node as HTMLDialogElement;
    if (wasModal && !dialog.open) dialog.showModal();
    else if (old.open) dialog.open = true;
  } else {
    const [from, to] = [old as Field, node as Field];
    if (from.checked !== from.defaultChecked) to.checked = from.checked;
    if (from.type === "file" || to.type === "file") {
      if (from.type === to.type) to.files = from.files;
    } else if (from.value !== from.defaultValue && !/^(checkbox|radio)$/.test(from.type)) to.value = from.value;
  }
}
