// Keys for the children that are written out in JSX. React matches those by position, so an edit that inserts
// one would remount the rest. A child's key is at first its position, which behaves as no key does; after
// that it follows the child from revision to revision.
import type { FileView, RevisionView, Slot } from "../../../bridge/protocol/renderer.js";

/** Starts every such key. No list key does. */
export const SLOT = "\0";

/** The children of one JSX element. */
interface Group {
  slots: Slot[];
  keys: string[];
}

/** Where each site (by its key) and each text hash is: the innermost group that has it, and the child. */
type Homes = Map<number | string, [group: Group, child: number]>;

export type Slots = Map<FileView, { groups: Group[]; homes: Homes }>;

/** A file that has not changed keeps its keys. The others take theirs from the files that have gone. */
export function assignSlots(revision: RevisionView, base: Slots | undefined): Slots {
  const staying = new Set(revision.files);
  const left: Homes = new Map();
  for (const [file, { homes }] of base ?? [])
    if (!staying.has(file)) homes.forEach((home, name) => left.set(name, home));
  return new Map(revision.files.map((file) => [file, base?.get(file) ?? assignInFile(file, revision, left)]));
}

function assignInFile({ groups: all, siteKeys }: FileView, { id, guessedKeys }: RevisionView, left: Homes) {
  const groups = all.map((slots): Group => ({ slots, keys: slots.map((_, child) => SLOT + child) }));
  const homes = homesOf(groups, siteKeys);
  for (const group of left.size ? groups : []) {
    const { slots } = group;
    /** For each child, where its own sites were. */
    const origins = slots.map((slot) => {
      if (typeof slot === "string") return [];
      const own = siteKeys.slice(...slot).filter((key) => homes.get(key)![0] === group);
      return own.map((key) => left.get(guessedKeys.get(key) ?? key)).filter((home) => !!home);
    });
    const byText = () => slots.flatMap((slot) => (typeof slot === "string" ? (left.get(slot)?.[0] ?? []) : []));
    const earlier = commonest(origins.flat().map(([old]) => old)) ?? commonest(byText());
    if (!earlier) continue;

    const taken = new Set<number>();
    const take = (old: number | undefined) =>
      old === undefined || old < 0 || taken.has(old) ? undefined : (taken.add(old), old);
    const inherited = slots.map((slot, child) =>
      typeof slot === "string"
        ? take(slot ? earlier.slots.findIndex((old, at) => old === slot && !taken.has(at)) : undefined)
        : take(origins[child]!.find(([old, at]) => old === earlier && !taken.has(at))?.[1]),
    );
    let previous = -1;
    group.keys = slots.map((slot, child) => {
      // An expression with no JSX that was reworded is the one that stood in its place.
      const isReworded = slot && typeof slot === "string" && typeof earlier.slots[previous + 1] === "string";
      const old = inherited[child] ?? (isReworded ? take(previous + 1) : undefined);
      previous = old ?? previous;
      return old === undefined ? `${SLOT}${id}.${child}` : earlier.keys[old]!;
    });
  }
  return { groups, homes };
}

function homesOf(groups: Group[], siteKeys: number[]): Homes {
  const homes: Homes = new Map();
  const sizeOf = ([{ slots }, child]: [Group, number]) => {
    const [first, end] = slots[child] as [number, number];
    return end - first;
  };
  for (const group of groups) {
    group.slots.forEach((slot, child) => {
      if (typeof slot === "string") return slot && homes.set(slot, [group, child]);
      for (let site = slot[0]; site < slot[1]; site++) {
        const home = homes.get(siteKeys[site]!);
        if (!home || sizeOf(home) >= slot[1] - slot[0]) homes.set(siteKeys[site]!, [group, child]);
      }
    });
  }
  return homes;
}

function commonest<T>(values: T[]): T | undefined {
  const counts = new Map<T | undefined, number>();
  let best: T | undefined;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
