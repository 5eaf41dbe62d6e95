// A person's place in a page that restarts in a new frame. Its elements have the same ids there.
import { type Entry, entryOf, focusedElement, input, listEntries, resolve } from "../core.js";
import { announce, select, selection } from "../select/selection.js";

type Field = HTMLInputElement;
type Place = ReturnType<typeof notePlace>;

/** Properties that a person has changed. A list has `chosen` in place of its value. */
type Changes = Partial<Pick<Field, "value" | "checked" | "files" | "scrollLeft" | "scrollTop">> & {
  chosen?: string[];
  open?: boolean;
};

export function notePlace({ fresh }: { fresh: boolean }) {
  const active = focusedElement() as Field | null;
  const { selectionStart = null, selectionEnd = null } = active ?? {};
  const changed = (fresh ? [] : listEntries()).map(({ ref, node }) => [ref, changesOf(node!)] as const);
  return {
    selected: selection().map(({ ref }) => ref),
    changed: changed.filter(([, changes]) => Object.keys(changes).length),
    focus: !fresh && document.hasFocus() && { ref: entryOf(active)?.ref ?? "", selectionStart, selectionEnd },
    scroll: fresh ? {} : { left: scrollX, top: scrollY },
  };
}

export function takePlace(given: unknown): void {
  const { selected, changed, focus, scroll } = given as Place;
  for (const [ref, changes] of changed) {
    const node = resolve(ref)?.node;
    if (node) change(node as Field, changes);
  }
  if (scroll.left || scroll.top) scrollTo({ ...scroll, behavior: "instant" });

  const entries = selected.map(resolve).filter((entry): entry is Entry => !!entry);
  (entries.length < selected.length ? announce : select)(entries);

  if (!focus) return;
  const refocus = () => {
    const node = resolve(focus.ref)?.node as Field | undefined;
    node?.focus({ preventScroll: true });
    if (typeof node?.selectionStart === "number") node.setSelectionRange(focus.selectionStart, focus.selectionEnd);
  };
  // The host gives this frame the focus as it brings it to the front.
  if (document.hasFocus()) refocus();
  else addEventListener("focus", refocus, { once: true });
}

/** What a script has set is the new run's to set again. */
function changesOf(node: Element): Changes {
  const { scrollLeft, scrollTop } = node;
  const scroll = (scrollLeft || scrollTop) && { scrollLeft, scrollTop };
  if (node instanceof HTMLDetailsElement) return { ...scroll, ...(node.open && { open: true }) };
  return { ...scroll, ...(input.typedIn.has(node) && valueOf(node as Field)) };
}

function valueOf(node: Field | HTMLSelectElement): Changes {
  if (node instanceof HTMLSelectElement) return { chosen: Array.from(node.selectedOptions, ({ value }) => value) };
  if (/^(checkbox|radio)$/.test(node.type))
    return node.checked || node.type !== "radio" ? { checked: node.checked } : {};
  if (node.type === "file") return { files: node.files };
  return node.matches("input,textarea") && node.value !== node.defaultValue ? { value: node.value } : {};
}

function change(node: Field, { scrollLeft: left, scrollTop: top, chosen, ...fields }: Changes): void {
  const before = JSON.stringify(valueOf(node));
  if (chosen && node instanceof HTMLSelectElement) {
    const options = Array.from(node.options);
    if (options.some(({ value }) => chosen.includes(value)))
      for (const option of options) option.selected = chosen.includes(option.value);
  }
  if ((node.type === "file") === "files" in fields) Object.assign(node, fields);
  if (chosen || "value" in fields || "checked" in fields) input.typedIn.add(node);
  // What the page shows of a field follows it. `change` is left out, since pages save on that.
  if (before !== JSON.stringify(valueOf(node))) node.dispatchEvent(new Event("input", { bubbles: true }));
  if (left || top) node.scrollTo({ left, top, behavior: "instant" });
}
