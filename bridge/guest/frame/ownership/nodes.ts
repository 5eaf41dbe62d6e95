// What a revision adds to the page outside its root goes when it does.
import type { Revision } from "../render/revision.js";
import { adopted, AWAY, frame } from "../state.js";
import { allowRedefinition } from "./custom-elements.js";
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

/** Code that is loading must not find the screen that it replaces. Undefined if there is nothing to leave out. */
function withoutLeaving(nodes: Iterable<Element>): Element[] | undefined {
  const { loading } = frame;
  if (!loading) return undefined;
  const all = Array.from(nodes);
  const kept = all.filter((node) => (owners.get(node) ?? loading) === loading && !node.closest(`[${AWAY}=""]`));
  return kept.length < all.length && caller() === loading ? kept : undefined;
}

function own(node: ChildNode, revision: Revision | null): void {
  if (!revision) return node.remove();
  owners.set(node, revision);
  const held = new WeakRef(node);
  revision.defer(() => {
    const alive = held.deref();
    if (!alive || owners.get(alive) !== revision) return;
    // State that an edit kept may hold it as a portal's container.
    if (revision.isInherited && Array.from(alive.childNodes).some(isPortal)) own(alive, frame.visible!);
    else alive.remove();
  });
}

/** A renderer removes its own nodes, and may throw if they are gone. */
function isPortal(node: Node): boolean {
  return !!frame.renderer?.owns(node);
}
