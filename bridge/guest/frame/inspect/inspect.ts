// The guest's share of an edit context: which JSX made each element, and what lies around it.
import type { InspectedElement, Inspection, Relation } from "../../../protocol/messages.js";
import {
  type Entry,
  entryOf,
  firstChildOf,
  frame,
  listEntries,
  nextOf,
  onChange,
  parentOf,
  placeOf,
  previousOf,
  resolve,
  screenElements,
} from "../core.js";
import { describeContent, roleOf, summarize } from "./describe.js";

const SIBLINGS_EACH_SIDE = 6;
const MAX_CHILDREN = 12;
const MAX_CALL_SITES = 32;

/** For each site, its instances in document order. A site is dropped when one of its elements changes. */
let instances = new Map<number, Map<object, number>>();
onChange.add((entry) => entry.place && instances.delete(entry.place.site));

export function inspect(targets: string[]): Inspection {
  const entries = targets.map(resolve);
  const relations = new Map<Entry, Relation>();
  const add = (node: Element | null | undefined, relation: Relation) => {
    const entry = entryOf(node);
    if (entry && !relations.has(entry)) relations.set(entry, relation);
  };
  const addRun = (first: Element | null, step: typeof nextOf, most: number, as: Relation) => {
    for (let node = first, count = 0; node && count < most; node = step(node), count++) add(node, as);
  };

  const nodes = entries.flatMap((entry) => entry?.node ?? []);
  for (const node of nodes) add(node, "selected");
  for (const node of nodes) for (let above = parentOf(node); above; above = parentOf(above)) add(above, "ancestor");
  for (const node of nodes) {
    addRun(previousOf(node), previousOf, SIBLINGS_EACH_SIDE, "sibling");
    addRun(nextOf(node), nextOf, SIBLINGS_EACH_SIDE, "sibling");
    addRun(firstChildOf(node), nextOf, MAX_CHILDREN, "child");
  }
  const screen = Array.from(relations, ([entry, relation]) => {
    const { id, tag } = summarize(entry);
    return { id, tag, relation, role: roleOf(entry.node!) };
  });
  return {
    revision: frame.visible?.id ?? 0,
    selection: entries.map((entry) => (entry?.node ? trace(entry) : null)),
    screen,
  };
}

/** The outermost elements that each instance of a site made. */
export function elementsOf(site: number): Entry[] {
  const key = frame.visible?.source.keyOf(site);
  const isMadeBy = (entry: Entry | undefined) => {
    const place = placeOf(entry);
    return !!place && (place.site === key || place.callSites.includes(key!));
  };
  return listEntries().filter((entry) => {
    if (!isMadeBy(entry)) return false;
    const parent = entryOf(parentOf(entry.node));
    return (
      !isMadeBy(parent) ||
      (entry.place?.site === key && entry.place?.instance !== placeOf(parent)?.instance && !entry.place?.inside)
    );
  });
}

/** The instances of the site with this key, each with its number. */
export function instancesOf(key: number): Map<object, number> | undefined {
  if (!instances.has(key)) countInstances();
  return instances.get(key);
}

function trace(entry: Entry): InspectedElement {
  const place = placeOf(entry);
  const siteOf = (key: number | undefined) => frame.visible?.source.siteOf(key);
  const all = place && instancesOf(place.site);
  return {
    ...describeContent(entry),
    site: siteOf(place?.site) ?? null,
    callSites: place?.callSites.flatMap((key) => siteOf(key) ?? []).slice(0, MAX_CALL_SITES) ?? [],
    instance: { index: all?.get(place!.instance) ?? 0, count: all?.size ?? 1 },
  };
}

function countInstances(): void {
  instances = new Map();
  for (const node of screenElements()) {
    const place = entryOf(node)?.place;
    if (!place) continue;
    const ofSite = instances.get(place.site) ?? new Map<object, number>();
    instances.set(place.site, ofSite);
    if (!ofSite.has(place.instance)) ofSite.set(place.instance, ofSite.size);
  }
}
