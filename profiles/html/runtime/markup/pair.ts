// Finds, for each node of a page's new text, the node of the old text that it continues.
import { STAMP } from "../elements/stamps.js";
import { rootsOf } from "./twins.js";

/** Two elements that differ in one of these are never taken for each other on the strength of their place. */
const NAMING = ["id", "name", "data-viv-library"];

/** From new nodes to old ones. Elements go by their sites, and whatever is left by its place among its siblings. */
export function pair(before: Document, after: Document): Map<Node, Node> {
  const pairs = new Map<Node, Node>();
  const taken = new Set<Node>();
  const take = (node: Node, old: Node | null | undefined) => {
    if (!old || taken.has(old) || pairs.has(node) || !isSameKind(node, old)) return;
    pairs.set(node, old);
    taken.add(old);
  };
  rootsOf(after).forEach((root, at) => take(root, rootsOf(before)[at]));

  // The parser repeats a formatting element that is left open, stamp and all.
  const bySite = groupBy(before.querySelectorAll(`[${STAMP}]`), (element) => element.getAttribute(STAMP)!);
  for (const element of after.querySelectorAll(`[${STAMP}]`)) {
    take(element, bySite.get(element.getAttribute(STAMP)!)?.pop());
  }

  const byId = groupBy(before.querySelectorAll("[id]"), idOf);
  for (const element of after.querySelectorAll("[id]")) {
    if (!pairs.has(element)) take(element, byId.get(idOf(element))?.pop());
  }

  for (const parent of after.querySelectorAll("*")) {
    const oldParent = pairs.get(parent);
    if (!oldParent) continue;
    const left = Array.from(oldParent.childNodes).filter((old) => old instanceof Element && !taken.has(old));
    const byName = groupBy(left, nameOf);
    let next: Node | null = oldParent.firstChild;
    for (const child of parent.childNodes) {
      if (!(child instanceof Element)) take(child, next);
      else if (!pairs.has(child)) take(child, byName.get(nameOf(child))?.pop());
      const old = pairs.get(child);
      if (old?.parentNode === oldParent) next = old.nextSibling;
    }
  }
  return pairs;
}

function isSameKind(a: Node, b: Node): boolean {
  return a.nodeName === b.nodeName && (a as Element).namespaceURI === (b as Element).namespaceURI;
}

function idOf(element: Element): string {
  return element.getAttribute("id")!;
}

function nameOf(node: Node): string {
  return [node.nodeName, ...NAMING.map((name) => (node as Element).getAttribute(name))].join(" ");
}

/** Each group is in reverse, so that `pop` gives them in order. */
function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of Array.from(items).reverse()) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
