// Gives every element of the screen an id, and keeps that id with it. An entry is one element's identity: it is
// live while a node holds it, and vacant while the element is hidden or between two nodes.
import type { Place } from "../../../protocol/renderer.js";
import type { Revision } from "../render/revision.js";
import { isRoot } from "../render/roots.js";
import { adopt, adopted, AWAY, frame } from "../state.js";
import { authoredId, type Entry, ID_ATTRIBUTE, mintId, type Parent } from "./ids.js";
import { isRemembered } from "./sites.js";
import { firstChildOf, nextOf, parentOf, shadowOf, watchShadows } from "./tree.js";
import { Vacancies } from "./vacancies.js";

export const TOP: Parent = { id: "" };
const BODY: Parent = { id: "viv:body[0]" };

/** As it is before a profile wraps it. */
const { setAttribute } = Element.prototype;

const byNode = new WeakMap<Node, Entry>();
/** Live entries by id, and by ref. No id has a ref's `#`. */
const byId = new Map<string, Entry>();
const byRef = new Map<string, Entry>();
export const vacancies = new Vacancies();
const observer = adopt(new MutationObserver(absorb));

/** Hear of each entry that comes, goes or moves. */
export const onChange = new Set<(entry: Entry) => void>();
/** Hear when the ids have caught up with a change to the screen. */
export const onNamed = new Set<() => void>();

let root: Element | undefined;
/** The revision that the screen was last named for. */
let epoch = 0;
/** What has changed between a revision's commit and `nameScreen`. */
let pending: MutationRecord[] = [];
let lastRef = 0;

export function watchElements(): void {
  observe(document.body);
  watchShadows(observe);
}

function observe(top: Node): void {
  observer.observe(top, { subtree: true, childList: true, characterData: true, attributeFilter: [ID_ATTRIBUTE] });
}

/**
 * Names a screen that has just come to the front. Entries of sites that neither `revisions` nor an earlier text has are retired.
 * If an edit has kept the screen, only the nodes that it changed are looked at, and those that it has `reassigned`.
 */
export function nameScreen(
  visibleRoot: Element | undefined,
  revisions: (Revision | undefined)[],
  reassigned?: Element[],
) {
  const records = pending.concat(observer.takeRecords());
  pending = [];
  root = visibleRoot;
  if (reassigned) apply(records, reassigned);
  else {
    // Or each id that is written would make a record.
    observer.disconnect();
    const nodes = screenElements();
    const present = new Set(nodes);
    for (const entry of byId.values()) if (!present.has(entry.node!)) release(entry);
    identify(nodes);
    observe(document.body);
  }
  epoch = frame.visible?.id ?? 0;
  const isShown = (site: number) => revisions.some((revision) => revision?.source.siteOf(site) !== undefined);
  vacancies.retire((site) => isRemembered(site) || isShown(site));
  for (const listener of onNamed) listener();
}

/** The screen's elements, in document order. */
export function screenElements(): Element[] {
  const nodes: Element[] = [];
  if (root) for (const child of document.body.children) collect(child, nodes);
  return nodes;
}

/** Every entry in document order, each checked against its node. */
export function listEntries(): Entry[] {
  settleEntries();
  const nodes = screenElements();
  identify(nodes);
  return nodes.map((node) => byNode.get(node)!);
}

/** Takes in what has changed since the observer last ran. */
export function settleEntries(): void {
  absorb(observer.takeRecords());
}

export function entryOf(node: Node | null | undefined): Entry | undefined {
  const entry = byNode.get(node!);
  return entry?.node === node ? entry : undefined;
}

/** A renderer may hand a node to other JSX without touching it, so what is asked for is checked first. */
export function checkedEntryOf(node: Element | undefined): Entry | undefined {
  settleEntries();
  if (entryOf(node)) identify([node!]);
  return entryOf(node);
}

export function resolve(refOrId: string): Entry | undefined {
  settleEntries();
  const find = () => byRef.get(refOrId) ?? byId.get(refOrId);
  checkedEntryOf(find()?.node);
  return find();
}

/** The nearest JSX that caused an element. */
export function placeOf(entry: Entry | undefined): Place | undefined {
  while (entry && !entry.place) entry = entryOf(parentOf(entry.node));
  return entry?.place;
}

function collect(node: Element, into: Element[]): void {
  if (adopted.has(node)) return;
  if (node.parentNode === document.body && node !== root && (isRoot(node) || node.hasAttribute(AWAY))) return;
  if (node !== root) into.push(node);
  const shadow = shadowOf(node);
  if (shadow) observe(shadow);
  for (let child = firstChildOf(node); child; child = nextOf(child)) collect(child, into);
}

function releaseAll(node: Element): void {
  release(entryOf(node));
  for (let child = firstChildOf(node); child; child = nextOf(child)) releaseAll(child);
}

function absorb(records: MutationRecord[]): void {
  if (!records.length || !root) return;
  if (frame.visible?.id !== epoch) return void (pending = pending.concat(records));
  apply(records);
  for (const listener of onNamed) listener();
}

function apply(records: MutationRecord[], reassigned: Element[] = []): void {
  const tops = new Set<Element>();
  const touched = new Set<Element>();
  for (const { target, addedNodes, removedNodes } of records) {
    for (const node of removedNodes) if (node instanceof Element && !isNamable(node)) releaseAll(node);
    for (const node of addedNodes) if (node instanceof Element) tops.add(node);
    let above = target instanceof Element ? target : target instanceof ShadowRoot ? target.host : parentOf(target);
    for (; entryOf(above) && !touched.has(above!); above = parentOf(above!)) touched.add(above!);
  }
  // A node that was added inside another added node is reached through that one.
  const nodes = Array.from(touched)
    .filter((node) => node.isConnected)
    .reverse();
  for (const top of tops) {
    let above = parentOf(top);
    while (above && !tops.has(above)) above = parentOf(above);
    if (!above && isNamable(top)) collect(top, nodes);
  }
  if (!reassigned.length) return identify(nodes, tops.size > 0);
  // Some of those will be named anew, and after their parents.
  const wanted = new Set([...nodes, ...reassigned]);
  identify(
    screenElements().filter((node) => wanted.has(node)),
    true,
  );
}

function isNamable(node: Element): boolean {
  const parent = parentOf(node);
  return node.isConnected && (parent === root || parent === document.body || !!entryOf(parent));
}

/** Gives each node its entry. Nodes that have none come after their parents. */
function identify(nodes: Element[], haveMoved?: boolean): void {
  const locate = (frame.renderer ?? frame.pages)?.locator();
  const newcomers = new Map<Element, Pick<Entry, "authored" | "place">>();
  for (const node of nodes) {
    if (newcomers.has(node)) continue;
    const entry = byNode.get(node);
    const place = locate?.(node);
    const written = node.getAttribute(ID_ATTRIBUTE);
    const authored = written === entry?.id ? entry.authored : authoredId(written);
    const isSame = entry && entry.authored === authored && isSamePlace(entry.place, place);
    if (isSame && (entry.node === node || (!entry.node && !byId.has(entry.id) && vacancies.take(entry)))) {
      if (place) entry.key = keyOf(place, authored);
      attach(entry, node, place, haveMoved);
    } else {
      release(entryOf(node));
      newcomers.set(node, { authored, place });
    }
  }

  // Sure matches go first, so that a likely one cannot take their entry.
  const shown = frame.visible?.id ?? 0;
  const isFree = (entry: Entry) => !byId.has(entry.id);
  for (const isSure of [true, false]) {
    for (const [node, { authored, place }] of newcomers) {
      if (!place) continue;
      const key = keyOf(place, authored);
      const entry = isSure ? vacancies.takeExact(key, isFree) : vacancies.takeMoved(place, authored, shown, isFree);
      if (!entry) continue;
      entry.key = key;
      attach(entry, node, place);
      newcomers.delete(node);
    }
  }

  for (const [node, { authored, place }] of newcomers) {
    const parent = parentOf(node) === root ? TOP : (entryOf(parentOf(node)) ?? BODY);
    const key = place ? keyOf(place, authored) : authored ? `@${authored}` : `${parent.id} ${appearanceOf(node)}`;
    const ref = `${frame.setup.refPrefix}#${++lastRef}`;
    // With no JSX to go by, a look-alike in the same spot keeps the id, but a ref promises more than that.
    const lookalike = place ? undefined : vacancies.takeExact(key, isFree);
    const id = lookalike?.id ?? mintId(parent, node, authored && !byId.has(authored) ? authored : undefined);
    attach(Object.assign(lookalike ?? { id, key, authored, place, node: undefined, epoch }, { ref }), node, place);
  }
  // These are only the attributes that were just written.
  observer.takeRecords();
}

function keyOf(place: Place, authored: string | undefined): string {
  return `${authored ?? ""} ${place.name ?? `${place.site} ${place.path}`}`;
}

function isSamePlace(a: Place | undefined, b: Place | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.site === b.site && a.owners.length === b.owners.length && a.owners.every((site, at) => site === b.owners[at])
  );
}

/** What tells a node from its siblings. An only child of its kind needs no more than its own text. */
function appearanceOf(node: Element): string {
  const hasTwin = !node.matches(":only-of-type");
  const own = hasTwin ? [node] : Array.from(node.childNodes).filter((child) => child instanceof Text);
  const text = own.map((part) => part.textContent).join("");
  return [node.localName, node.getAttribute("id"), node.getAttribute("name"), text.trim().slice(0, 200)].join(" ");
}

function attach(entry: Entry, node: Element, place: Place | undefined, hasMoved?: boolean): void {
  const isNew = entry.node !== node;
  entry.node = node;
  entry.place = place;
  if (isNew) {
    byNode.set(node, entry);
    byId.set(entry.id, entry);
    byRef.set(entry.ref, entry);
  }
  if (node.getAttribute(ID_ATTRIBUTE) !== entry.id) setAttribute.call(node, ID_ATTRIBUTE, entry.id);
  if (isNew || hasMoved) for (const listener of onChange) listener(entry);
}

function release(entry: Entry | undefined): void {
  if (!entry) return;
  for (const listener of onChange) listener(entry);
  byId.delete(entry.id);
  byRef.delete(entry.ref);
  entry.node = undefined;
  entry.epoch = epoch;
  vacancies.add(entry);
}
