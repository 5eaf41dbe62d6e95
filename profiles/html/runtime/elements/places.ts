// Tells apart the elements that one site makes. A script usually draws a list again from nothing, so a new element takes
// the place of the one that it looks like, or else of the one that stood where it stands.
import type { Place } from "../../../../bridge/protocol/renderer.js";
import { siteOf, templateSites, writtenSiteOf } from "./stamps.js";

/** Beyond this, the oldest are forgotten. A game can make and drop elements for ever. */
const MAX_GROUPS = 20_000;
const KEYS = ["id", "data-id", "data-key", "data-viv-id", "name"];

/** The way to an element from the nearest one of the document's markup. It is the same in a new run of the page. */
interface Way {
  path: string;
  /** Which of its kind each element on the way is, first ones left out. An edit that wraps it does not change this. */
  numbers: string;
}

interface Member {
  number: number;
  look: string;
}

/** The children that one site has given one parent. */
interface Group {
  members: Member[];
  count: number;
}

const ways = new WeakMap<Element, Way>();
const members = new WeakMap<Element, Member>();
const groups = new Map<string, Group>();
/** The one element that stands for each site of the document's markup. Any others are copies. */
const originals = new Map<number, WeakRef<Element>>();

export function locate(element: Element): Place | undefined {
  const site = siteOf(element);
  if (site === undefined) return undefined;
  const { path, numbers } = wayOf(element);
  return {
    site,
    path,
    listKeys: numbers,
    inside: "",
    owners: [],
    callSites: [],
    instance: element,
    component: undefined,
  };
}

function wayOf(element: Element | null): Way {
  if (!element || element === document.body) return { path: "", numbers: "" };
  const known = ways.get(element);
  if (known) return known;
  const written = writtenSiteOf(element);
  if (written !== undefined && isOriginal(element, written)) return { path: `${written}`, numbers: "" };

  const parent = element.parentNode!;
  const above = wayOf(parent instanceof ShadowRoot ? parent.host : element.parentElement);
  const siblings = new Map<number, Element[]>();
  for (const child of parent.children) {
    const site = siteOf(child) ?? 0;
    if (writtenSiteOf(child) !== undefined && !ways.has(child) && isOriginal(child, site)) continue;
    if (!siblings.get(site)?.push(child)) siblings.set(site, [child]);
  }
  for (const [site, children] of siblings)
    if (!children.every((child) => ways.has(child))) number(children, site, above);
  return ways.get(element)!;
}

function isOriginal(element: Element, site: number): boolean {
  const holder = originals.get(site)?.deref();
  if (holder === element) return true;
  if (holder?.isConnected || templateSites.has(site)) return false;
  originals.set(site, new WeakRef(element));
  return true;
}

/** Gives a way to each of one site's children of one parent that has none. */
function number(children: Element[], site: number, above: Way): void {
  const name = `${above.path}/${site}`;
  const group = groups.get(name) ?? { members: [], count: 0 };
  groups.delete(name);
  if (groups.set(name, group).size > MAX_GROUPS) groups.delete(groups.keys().next().value!);

  const newcomers = children.filter((child) => !members.has(child));
  const free = new Set(group.members);
  for (const child of children) free.delete(members.get(child)!);
  const byLook = new Map<string, Member[]>();
  for (const member of Array.from(free).reverse()) {
    if (!byLook.get(member.look)?.push(member)) byLook.set(member.look, [member]);
  }
  const take = (child: Element, member: Member | undefined) =>
    member && free.delete(member) && members.set(child, member);
  const looks = new Map(newcomers.map((child) => [child, lookOf(child)]));

  const isRedrawn = newcomers.length === children.length && children.length === group.members.length;
  // The cells of a board look alike, and each stays where it is.
  if (isRedrawn)
    children.forEach((child, at) => group.members[at]!.look === looks.get(child) && take(child, group.members[at]));
  for (const child of newcomers) {
    const alike = byLook.get(looks.get(child)!) ?? [];
    while (!members.has(child) && alike.length) take(child, alike.pop());
  }
  if (isRedrawn) children.forEach((child, at) => members.has(child) || take(child, group.members[at]));

  for (const child of newcomers) {
    const member = members.get(child) ?? { number: group.count++, look: "" };
    member.look = looks.get(child)!;
    members.set(child, member);
    const numbers = member.number ? `${above.numbers}/${member.number}` : above.numbers;
    ways.set(child, { path: `${name}.${member.number}`, numbers });
  }
  group.members = children.map((child) => members.get(child)!);
}

export function keyOf(element: Element): string | null | undefined {
  return KEYS.map((name) => element.getAttribute(name)).find((value) => value && !value.startsWith("viv:"));
}

function lookOf(element: Element): string {
  const key = keyOf(element);
  return key ? `#${key}` : element.textContent!.replace(/\s+/g, " ").slice(0, 200);
}
