// The entries whose elements are not on the screen now, and may come back.
import type { Place } from "../../../protocol/renderer.js";
import type { Entry } from "./ids.js";

/** Beyond this, the longest gone are retired. A game can make and drop elements for ever. */
const MAX_VACANCIES = 50_000;
/** Among more look-alikes than this, any choice is in doubt. */
const MAX_CANDIDATES = 200;

type Index = Map<string, Set<Entry>>;

export class Vacancies {
  readonly #all = new Set<Entry>();
  readonly #byKey: Index = new Map();
  /** By what an edit that wraps, moves or extracts an element leaves alone. */
  readonly #byOrigin: Index = new Map();

  [Symbol.iterator](): Iterator<Entry> {
    return this.#all.values();
  }

  add(entry: Entry): void {
    this.#all.add(entry);
    for (const [index, name] of this.#namesOf(entry)) index.set(name, (index.get(name) ?? new Set()).add(entry));
    if (this.#all.size <= MAX_VACANCIES) return;
    for (const oldest of this.#all) if (this.take(oldest) && this.#all.size < MAX_VACANCIES * 0.9) break;
  }

  /** Whether the entry was still here. */
  take(entry: Entry): boolean {
    if (!this.#all.delete(entry)) return false;
    for (const [index, name] of this.#namesOf(entry)) {
      const entries = index.get(name)!;
      entries.delete(entry);
      if (!entries.size) index.delete(name);
    }
    return true;
  }

  takeExact(key: string, isFree: (entry: Entry) => boolean): Entry | undefined {
    // A key is long, and is not hashed for nothing.
    for (const entry of (this.#all.size && this.#byKey.get(key)) || [])
      if (isFree(entry) && this.take(entry)) return entry;
    return undefined;
  }

  /** The entry of an element that an edit has put elsewhere, unless two fit equally well. */
  takeMoved(place: Place, authored: string | undefined, epoch: number, isFree: (entry: Entry) => boolean) {
    const entries = this.#byOrigin.size ? this.#byOrigin.get(originOf(place, authored)) : undefined;
    if (!entries || entries.size > MAX_CANDIDATES) return undefined;
    const [best, next] = Array.from(entries)
      .filter((entry) => entry.epoch < epoch && isFree(entry) && haveCommonOwners(entry.place!.owners, place.owners))
      .map((entry) => ({ entry, fit: commonEnding(entry.place!.path, place.path) }))
      .sort((a, b) => b.fit - a.fit);
    return best && best.fit !== next?.fit && this.take(best.entry) ? best.entry : undefined;
  }

  /** Forgets the entries whose site no revision has any more. */
  retire(exists: (site: number) => boolean): void {
    const known = new Map<number, boolean>();
    for (const entry of this.#all) {
      const site = entry.place?.site;
      if (site === undefined) continue;
      if (!known.has(site)) known.set(site, exists(site));
      if (!known.get(site)) this.take(entry);
    }
  }

  #namesOf({ key, place, authored }: Entry): [Index, string][] {
    const names: [Index, string][] = [[this.#byKey, key]];
    if (place) names.push([this.#byOrigin, originOf(place, authored)]);
    return names;
  }
}

function originOf({ site, listKeys, inside }: Place, authored: string | undefined): string {
  return `${authored ?? ""} ${site} ${listKeys} ${inside}`;
}

/** Extracting or inlining a component adds or removes an owner. Another use of it has a different one. */
function haveCommonOwners(a: number[], b: number[]): boolean {
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  return fewer.every((site) => more.includes(site));
}

function commonEnding(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[a.length - 1 - length] === b[b.length - 1 - length]) length++;
  return length;
}
