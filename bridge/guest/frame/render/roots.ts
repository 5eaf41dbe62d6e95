// The elements that screens are mounted in. Only the one in front is `#vivarium-root`.
import { adopted, AWAY } from "../state.js";

const ROOT_ID = "vivarium-root";

export const ROOT_CSS =
  `html,body{margin:0;height:100%}#${ROOT_ID}{height:100%}[${AWAY}=""]{display:none!important}` +
  // A screen that is still loading has a layout to measure, but is not seen.
  `[${AWAY}=loading]{position:fixed!important;inset:0;opacity:0!important;pointer-events:none!important;z-index:-1}`;

const roots = new WeakSet<Node>();

export function isRoot(node: Node): boolean {
  return roots.has(node);
}

/** It comes first in the document, so that a query from new code finds new nodes. */
export function createRoot(): HTMLElement {
  const root = document.createElement("div");
  roots.add(root);
  Element.prototype.prepend.call(document.body, root);
  return root;
}

/** Everything in the body that belongs to a screen: roots, portals and what code has added. */
export function screenNodes(): Element[] {
  return Array.from(document.body.children).filter((node) => !adopted.has(node));
}

export function putAway(nodes: Element[], how: "" | "loading" = ""): void {
  for (const node of nodes) {
    node.setAttribute(AWAY, how);
    if (roots.has(node)) node.removeAttribute("id");
    enableStyles(node, false);
  }
}

export function bringBack(nodes: Element[]): void {
  for (const node of nodes) {
    node.removeAttribute(AWAY);
    enableStyles(node, true);
    if (!roots.has(node)) continue;
    node.id = ROOT_ID;
    // Generated code may have emptied the body.
    if (!node.isConnected) Element.prototype.prepend.call(document.body, node);
  }
}

function enableStyles(node: Element, isOn: boolean): void {
  for (const style of node instanceof HTMLStyleElement ? [node] : node.querySelectorAll("style"))
    style.disabled = !isOn;
}
