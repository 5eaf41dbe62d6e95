// The rows of lists: the children that one site has given one parent, and whatever a script has put into the markup.
import type { Row, RowFinder } from "../../../../bridge/protocol/renderer.js";
import { keyOf } from "./places.js";
import { siteOf, writtenSiteOf } from "./stamps.js";

export function rowFinder(): RowFinder {
  const rows = new Map<Element, Row>();
  return (element) => {
    const found: ReturnType<RowFinder> = [];
    for (let node = element; node.parentElement && node !== document.body; node = node.parentElement) {
      const [parent, site] = [node.parentElement, siteOf(node)];
      if (!rows.has(node)) addRows(parent, rows);
      const row = rows.get(node)!;
      const isAdded = writtenSiteOf(node) === undefined && writtenSiteOf(parent) !== undefined;
      if (site !== undefined && (row.list.length > 1 || isAdded)) found.push({ row, site });
    }
    return found;
  };
}

function addRows(parent: Element, rows: Map<Element, Row>): void {
  const lists = new Map<number | undefined, Row[]>();
  for (const child of parent.children) {
    const list = lists.get(siteOf(child)) ?? [];
    lists.set(siteOf(child), list);
    list.push({ key: keyOf(child) ?? null, index: list.length, list, roots: () => [child] });
    rows.set(child, list.at(-1)!);
  }
}
