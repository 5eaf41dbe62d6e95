// The rows of lists: children that have a key, and those that one piece of JSX has made side by side.
import type { Row, RowFinder } from "../../../bridge/protocol/renderer.js";
import {
  committedTwins,
  type Fiber,
  fiberOf,
  firstChildOf,
  indexOf,
  keyOf,
  kindOf,
  nextOf,
  parentOf,
  propsOf,
} from "./internals.js";
import { ownKey } from "./siblings.js";
import { stamps } from "./stamps.js";
import { rootsOf } from "./uses.js";

const siteOf = (fiber: Fiber) => stamps.get(propsOf(fiber))?.site;

export function rowFinder(): RowFinder {
  const committed = committedTwins();
  const families = new Map<Fiber, Map<Fiber, Row>>();
  return (element) => {
    const found: ReturnType<RowFinder> = [];
    let site: number | undefined;
    for (let above = fiberOf(element); above && parentOf(above); above = parentOf(above)!) {
      const [fiber, parent] = [committed(above), committed(parentOf(above)!)];
      site = siteOf(fiber) ?? site;
      if (!families.has(parent)) families.set(parent, rowsIn(parent));
      const row = families.get(parent)!.get(fiber);
      if (row) found.push({ row, site });
    }
    return found;
  };
}

function rowsIn(parent: Fiber): Map<Fiber, Row> {
  const lists = new Map<unknown, Fiber[]>();
  for (let child = firstChildOf(parent); child; child = nextOf(child)) {
    const hasKey = ownKey(keyOf(child)) !== null && (siteOf(child) !== undefined || kindOf(child) === "wrapper");
    const name = hasKey ? "keyed" : siteOf(child);
    if (name !== undefined && !lists.get(name)?.push(child)) lists.set(name, [child]);
  }
  const rows = new Map<Fiber, Row>();
  for (const [name, fibers] of lists) {
    const list: Row[] = [];
    for (const fiber of name === "keyed" || fibers.length > 1 ? fibers : []) {
      list.push({ key: ownKey(keyOf(fiber)), index: indexOf(fiber), list, roots: () => rootsOf(fiber) });
      rows.set(fiber, list.at(-1)!);
    }
  }
  return rows;
}
