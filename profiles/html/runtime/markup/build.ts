// Puts a written document on the screen in a parser's order, so that a script finds the markup before it and no more.
import { patchAttributes } from "./attributes.js";
import { createTwin, rootsOf, twins } from "./twins.js";

/** Pauses after each of `stops`, and gives it. What has a twin already, from a stream's draft, is left where it is. */
export function* build(written: Document, stops: Set<Element>): Generator<Element> {
  const around = new Set<Node>(rootsOf(written));
  for (const stop of stops) for (let above = stop.parentNode; above; above = above.parentNode) around.add(above);
  const roots = new Map<Node, Element>(rootsOf(written).map((root, at) => [root, rootsOf(document)[at]!]));

  function* visit(node: Node): Generator<Element> {
    const root = roots.get(node);
    if (root && !twins.has(node)) {
      twins.set(node, root);
      patchAttributes(undefined, node as Element, root);
    } else if (!twins.has(node)) {
      twins.get(node.parentNode!)!.appendChild(createTwin(node, !around.has(node)));
    }
    if (stops.has(node as Element)) yield node as Element;
    if (!around.has(node)) return;
    for (const child of node.childNodes) if (node !== written.documentElement || roots.has(child)) yield* visit(child);
  }
  yield* visit(written.documentElement);
}

/** Takes off the screen what was written after an element, for `build` to make again. */
export function unbuildAfter(element: Element): void {
  const { body, head } = element.ownerDocument;
  const later: Node[] = head.contains(element) ? Array.from(body.childNodes) : [];
  for (let node: Node = element; node !== head && node !== body; node = node.parentNode!) {
    for (let next = node.nextSibling; next; next = next.nextSibling) later.push(next);
  }
  for (const node of later) {
    (twins.get(node) as ChildNode | undefined)?.remove();
    forget(node);
  }
}

function forget(node: Node): void {
  twins.delete(node);
  node.childNodes.forEach(forget);
}
