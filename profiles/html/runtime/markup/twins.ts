// The node on the screen that each written node became.

export const twins = new WeakMap<Node, Node>();

/** Makes the twin of a node, and with `isDeep` those of all below it. */
export function createTwin(written: Node, isDeep: boolean): Node {
  const twin = document.importNode(written, isDeep || written instanceof HTMLTemplateElement);
  twins.set(written, twin);
  if (isDeep) pairChildren(written, twin);
  return twin;
}

/** A custom element may have changed its children already. */
function pairChildren(written: Node, twin: Node): void {
  let copy = twin.firstChild;
  for (let child = written.firstChild; child; child = child.nextSibling) {
    while (copy && copy.nodeName !== child.nodeName) copy = copy.nextSibling;
    if (!copy) return;
    twins.set(child, copy);
    pairChildren(child, copy);
    copy = copy.nextSibling;
  }
}

/** The frame's own `html`, `head` and `body` stand for a page's. */
export function rootsOf(page: Document): Element[] {
  return [page.documentElement, page.head, page.body];
}
