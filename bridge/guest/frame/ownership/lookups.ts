// Notes what an effect looks for in the document. An edit may put other elements there, which it has never seen.
import { wrap } from "./caller.js";

/** An effect that draws may search once for each thing that it draws. */
const MAX_LOOKUPS = 50;

export const searching: { lookups?: (() => unknown[])[] | undefined } = {};

export function trackLookups(): void {
  for (const target of [Document.prototype, Element.prototype]) {
    for (const name of ["querySelector", "querySelectorAll", "getElementsByClassName", "getElementById"]) {
      wrap(
        target as unknown as Record<string, (key: string) => Node | Iterable<Node> | null>,
        name,
        (query) =>
          function (this: Node, key: string) {
            const found = query.call(this, key);
            const { lookups } = searching;
            if (lookups && lookups.length < MAX_LOOKUPS) lookups.push(() => listOf(query.call(this, key)));
            return found;
          },
      );
    }
  }
}

function listOf(found: Node | Iterable<Node> | null): unknown[] {
  return found instanceof Node ? [found] : Array.from(found ?? []);
}
