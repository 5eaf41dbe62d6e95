// What a revision adds to the page outside its root goes when it does.
import type { Revision } from "../revision.js";
import { adopted } from "../state.js";
import { caller, wrap } from "./owner.js";

const INSERTIONS = [
  "appendChild",
  "insertBefore",
  "append",
  "prepend",
  "replaceChildren",
  "insertAdjacentElement",
  "insertAdjacentHTML",
] as const;

const owners = new WeakMap<Node, Revision>();

export function trackNodes(): void {
  for (const parent of [document.documentElement, document.head, document.body]) {
    for (const name of INSERTIONS) {
      wrap(parent, name, (insert) => (...args: unknown[]) => {
        // A library adds a style to the head once and counts on it; what it adds to the body is for the screen.
        const revision = caller(parent === document.body);
        const before = new Set(revision === undefined ? [] : parent.childNodes);
        const result: unknown = Reflect.apply(insert, parent, args);
        if (revision === undefined) return result;
        for (const node of Array.from(parent.childNodes)) {
          const isInserted = !before.has(node) || (node === args[0] && owners.has(node));
          if (isInserted && !adopted.has(node) && !isPortal(node)) own(node, revision);
        }
        return result;
      });
    }
  }
}

function own(node: ChildNode, revision: Revision | null): void {
  if (!revision) return node.remove();
  owners.set(node, revision);
  const held = new WeakRef(node);
  revision.defer(() => {
    if (owners.get(held.deref()!) === revision) held.deref()!.remove();
  });
}

/** React removes its own nodes, and throws if they are gone. */
function isPortal(node: Node): boolean {
  return Object.keys(node).some((key) => key.startsWith("__reactFiber"));
}
