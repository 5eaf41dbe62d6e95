// What generated code adds to the page outside its root goes with its owner.
import type { Revision } from "../render/revision.js";
import { adopted, AWAY, frame } from "../state.js";
import { allowRedefinition } from "./custom-elements.js";
import { caller, wrap } from "./caller.js";
import { type Owner, ownerOf } from "./owner.js";

const INSERTIONS = [
  "appendChild",
  "insertBefore",
  "append",
  "prepend",
  "replaceChildren",
  "insertAdjacentElement",
  "insertAdjacentHTML",
] as const;

const owners = new WeakMap<Node, Owner>();

export function trackNodes(): void {
  for (const parent of [document.documentElement, document.head, document.body]) {
    for (const name of INSERTIONS) {
      wrap(parent, name, (insert) => (...args: unknown[]) => {
        // A library adds a style to the head once and counts on it; what it adds to the body is for the screen.
        const owner = caller(parent === document.body);
        const before = new Set(owner === undefined ? [] : parent.childNodes);
        const result: unknown = Reflect.apply(insert, parent, args);
        if (owner === undefined) return result;
        for (const node of Array.from(parent.childNodes)) {
          const isInserted = !before.has(node) || (node === args[0] && owners.has(node));
          if (isInserted && !adopted.has(node) && !isPortal(node)) own(node, owner);
        }
        return result;
      });
    }
  }

  allowRedefinition();

  const queryAll = document.querySelectorAll.bind(document);
  wrap(document, "querySelectorAll", () => (selector: string) => {
    const found = queryAll(selector);
    return withoutLeaving(found) ?? found;
  });
  for (const name of ["querySelector", "getElementById"] as const) {
    wrap(document, name, (query) => (key: string) => {
      const found: Element | null = Reflect.apply(query, document, [key]);
      if (!found || !withoutLeaving([found])) return found;
      return withoutLeaving(queryAll(name === "querySelector" ? key : `#${CSS.escape(key)}`))![0] ?? null;
    });
  }
}

/** For a frame whose nodes all end with it. */
export function untrackNodes(): void {
  for (const parent of [document.documentElement, document.head, document.body])
    for (const name of INSERTIONS) Reflect.deleteProperty(parent, name);
  Reflect.deleteProperty(customElements, "define");
}

/** Whether the code of this very revision has added it. */
export function isAddedBy(revision: Revision, node: Node): boolean {
  return owners.get(node)?.revision === revision;
}

/** Code that is loading must not find the screen that it replaces. Undefined if there is nothing to leave out. */
function withoutLeaving(nodes: Iterable<Element>): Element[] | undefined {
  const { loading } = frame;
  if (!loading) return undefined;
  const all = Array.from(nodes);
  const kept = all.filter((node) => owners.get(node)?.livesIn(loading) !== false && !node.closest(`[${AWAY}=""]`));
  return kept.length < all.length && caller()?.revision === loading ? kept : undefined;
}

function own(node: ChildNode, owner: Owner | null): void {
  if (!owner) return node.remove();
  owners.set(node, owner);
  owner.deferFor(node, remover(owner));
}

const remover = (owner: Owner) => (node: ChildNode) => {
  if (owners.get(node) !== owner) return;
  // State that an edit kept may hold it as a portal's container.
  if (owner.isInherited && Array.from(node.childNodes).some(isPortal)) own(node, ownerOf(frame.visible!));
  else node.remove();
};

/** A renderer removes its own nodes, and may throw if they are gone. */
function isPortal(node: Node): boolean {
  return !!frame.renderer?.owns(node);
}
