// The texts that an element or a row shows.
import { SIGHT_LIMITS } from "../../../protocol/edit.js";
import type { Row } from "../../../protocol/renderer.js";

const UNREAD = "style,script,title,desc";
const LABELS = ["alt", "aria-label", "placeholder"];

export function ownTextOf(node: Element): string {
  return Array.from(node.childNodes, (child) => (child instanceof Text ? child.data : "")).join("");
}

/** The element whose own text is that of `node`: itself, or the only one inside it that has any. */
export function holderOf(node: Element): Element | undefined {
  if (ownTextOf(node).trim()) return node;
  const [only, other] = Array.from(node.children).filter((it) => !it.matches(UNREAD) && it.textContent!.trim());
  return only ? (other ? undefined : holderOf(only)) : node;
}

/** The first texts and labels in some elements, in their order. */
export function textsIn(roots: Element[]): string[] {
  const texts: string[] = [];
  const add = (text: string | null) => text?.trim() && texts.push(text.trim().replace(/\s+/g, " ").slice(0, 500));
  const read = (node: Node) => {
    if (node instanceof Text) add(node.data);
    if (!(node instanceof Element) || node.matches(UNREAD)) return;
    for (const name of LABELS) add(node.getAttribute(name));
    for (let child = node.firstChild; child && texts.length < SIGHT_LIMITS.texts; child = child.nextSibling)
      read(child);
  };
  roots.forEach(read);
  return texts;
}

const ofRows = new WeakMap<Row, string[]>();

/** A row is made for one question, so its texts cannot grow old. */
export function textsOfRow(row: Row): string[] {
  if (!ofRows.has(row)) ofRows.set(row, textsIn(row.roots()));
  return ofRows.get(row)!;
}
