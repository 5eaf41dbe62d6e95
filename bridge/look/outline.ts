// The screen as lines for a model: roles, names, values and states, and the text between them.
import { entryOf, settleEntries } from "../guest/frame/core.js";
import type { Line, LookMethods } from "../protocol/look.js";
import { childrenOf, CONTROL, isDisabled, isWithheld, nameOf, roleOf, squeeze, styleIfShown, topOf } from "./tree.js";

/** A list is folded once it has more items than a month has days. */
const FOLD = { above: 32, to: 10 };
const MAX_TEXT = 400;
/** These are named by what they hold. */
const WHOLE = /^(heading|img|progressbar|meter|separator|canvas)$/;
const FLAGS = ["checked", "selected", "expanded", "pressed", "invalid", "required", "readonly", "busy", "current"];

export const outline: LookMethods["outline"] = (maxChars) => {
  settleEntries();
  const writer = new Writer(maxChars);
  writer.element(topOf(), 0, true, false);
  return writer.lines;
};

class Writer {
  readonly lines: Line[] = [];
  #left: number;
  /** The line of text that the next inline text goes on. */
  #open: Line | undefined;

  constructor(maxChars: number) {
    // Lines are merged afterwards, so it cannot count exactly.
    this.#left = 4 * maxChars;
  }

  element(node: Element, depth: number, readsText: boolean, isInPointer: boolean): void {
    const style = styleIfShown(node);
    if (!style || isWithheld(node)) return;
    const isPointer = style.cursor === "pointer";
    const isLabel = node instanceof HTMLLabelElement && !!node.control;
    const isClickable = !isLabel && readsText && ((isPointer && !isInPointer) || node.hasAttribute("onclick"));
    const role = roleOf(node) ?? (isClickable ? "clickable" : undefined);
    // The labels of a chart share a line, and its marks have none.
    if (node.localName === "text") this.#text(" ", depth);
    if (role === "img" && (node as SVGElement).ownerSVGElement && !nameOf(node)) return;
    const isBlock =
      !!role || (style.display !== "inline" && !(node as SVGElement).ownerSVGElement) || node.localName === "br";
    if (isBlock) this.#open = undefined;
    if (role) this.#withRole(node, role, depth, readsText, isPointer);
    else this.#children(node, depth, readsText && !isLabel, isPointer);
    if (isBlock) this.#open = undefined;
  }

  #withRole(node: Element, role: string, depth: number, readsText: boolean, isPointer: boolean): void {
    const isWhole = (CONTROL.test(role) && role !== "listbox") || WHOLE.test(role);
    const isNamed = isWhole || node.matches("[aria-label],[aria-labelledby],[title],fieldset,select");
    const name = isNamed ? nameOf(node).slice(0, MAX_TEXT) : "";
    // What is inside a control has been said in its name, unless it is a control too.
    if (!readsText && !CONTROL.test(role)) return this.#children(node, depth, false, isPointer);
    const at = this.lines.length;
    const line = this.#add({
      depth,
      role,
      name,
      value: valueOf(node, role),
      states: statesOf(node, role),
      id: entryOf(node)?.id,
    });
    if (node instanceof HTMLSelectElement) return this.#options(node, depth + 1);
    this.#children(node, depth + 1, !isWhole, isPointer);

    // What holds only text, or a row of such cells, takes one line.
    const count = this.lines.length - at - 1;
    if (name || !count || (count > 1 && role !== "row")) return;
    const inside = this.lines.slice(at + 1);
    const isPlain = (it: Line) =>
      !it.more && it.depth === depth + 1 && (!it.role || (role === "row" && /cell|header/.test(it.role)));
    if (inside.every(isPlain))
      line.name = this.lines
        .splice(at + 1)
        .map((it) => squeeze(it.name))
        .join(" | ");
  }

  #options({ options }: HTMLSelectElement, depth: number): void {
    const shown = options.length > FOLD.above ? FOLD.to : options.length;
    for (let at = 0; at < shown; at++) this.#add({ depth, role: "option", name: squeeze(options[at]!.label) });
    if (shown < options.length) this.#add({ depth, name: "", more: options.length - shown });
  }

  #children(node: Element, depth: number, readsText: boolean, isInPointer: boolean): void {
    const children = node instanceof HTMLTextAreaElement ? [] : childrenOf(node);
    const kinds = children.length > FOLD.above ? children.map(kindOf) : [];
    const totals = new Map<string | undefined, number>();
    for (const kind of kinds) if (kind) totals.set(kind, (totals.get(kind) ?? 0) + 1);
    const seen = new Map<string | undefined, number>();
    for (const [at, child] of children.entries()) {
      if (this.#left < 0) return;
      const [kind, total] = [kinds[at], totals.get(kinds[at]) ?? 0];
      const number = seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind)!;
      if (total > FOLD.above && number > FOLD.to) {
        if (number === FOLD.to + 1) this.#add({ depth, name: "", more: total - FOLD.to });
      } else if (child instanceof Element) this.element(child, depth, readsText, isInPointer);
      else if (child instanceof Text && readsText) this.#text(child.data.replace(/\s+/g, " "), depth);
    }
  }

  #text(text: string, depth: number): void {
    if (!this.#open && text.trim()) this.#open = this.#add({ depth, name: "" });
    if (!this.#open || this.#open.name.length >= MAX_TEXT) return;
    this.#open.name = (this.#open.name + text).slice(0, MAX_TEXT);
    this.#left -= Math.min(text.length, MAX_TEXT);
  }

  #add(line: Line): Line {
    this.#open = undefined;
    this.#left -= 8 + line.name.length + (line.value?.length ?? 0);
    this.lines.push(line);
    return line;
  }
}

/** What the items of one list have in common. Paragraphs and sections are no list. */
function kindOf(node: Node): string | undefined {
  if (!(node instanceof Element)) return undefined;
  if (/^(li|tr)$/.test(node.localName)) return node.localName;
  const { place } = entryOf(node) ?? {};
  return `${node.localName} ${place?.site} ${place?.owners[0]}`;
}

function valueOf(node: Element, role: string): string | undefined {
  if (node instanceof HTMLSelectElement)
    return Array.from(node.selectedOptions, ({ label }) => squeeze(label)).join(", ");
  if (node instanceof HTMLInputElement && node.type === "password") return "•".repeat(Math.min(node.value.length, 8));
  if (/^(button|checkbox|radio|switch)$/.test(role)) return undefined;
  if (node.matches("input,textarea,progress,meter")) return `${(node as HTMLInputElement).value}`.slice(0, MAX_TEXT);
  if (role === "combobox" || role === "textbox") return squeeze(node.textContent!).slice(0, MAX_TEXT);
  return node.getAttribute("aria-valuetext") ?? node.getAttribute("aria-valuenow") ?? undefined;
}

function statesOf(node: Element, role: string): string[] {
  const states = FLAGS.flatMap((flag) => {
    const value = node.getAttribute(`aria-${flag}`);
    if (value === "false" && flag === "expanded") return "collapsed";
    return value === "mixed" ? value : value && value !== "false" ? flag : [];
  });
  if (node.matches("input:checked")) states.push("checked");
  if (node.matches(":required")) states.push("required");
  if (node.matches("[readonly]")) states.push("readonly");
  if (node.matches("summary")) states.push(node.matches("[open]>*") ? "expanded" : "collapsed");
  if (CONTROL.test(role) && isDisabled(node)) states.push("disabled");
  if (role === "heading")
    states.push(`level=${node.getAttribute("aria-level") ?? /\d/.exec(node.localName)?.[0] ?? 2}`);
  return [...new Set(states)];
}
