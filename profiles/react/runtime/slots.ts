// Keys for the children that are written out in JSX. React matches those by position, so an edit that inserts
// one would remount the rest. A child's key is at first its position, which behaves as no key does; after
// that it follows the child from revision to revision.
import type { Slot } from "../../../bridge/protocol/messages.js";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";

/** Starts every such key. No list key does. */
export const SLOT = "\0";

export interface Slots {
  /** By group, then by child. */
  keys: string[][];
  groups: Slot[][];
  /** Where each site (by its key) and each text hash is: the innermost group that has it, and the child. */
  homes: Map<number | string, [group: number, child: number]>;
}

export function assignSlots({ id, groups, siteKeys, guessedKeys }: RevisionView, base: Slots | undefined): Slots {
  const homes: Slots["homes"] = new Map();
  const sizeOf = ([group, child]: [number, number]) => {
    const [first, end] = groups[group]![child] as [number, number];
    return end - first;
  };
  groups.forEach((slots, group) =>
    slots.forEach((slot, child) => {
      if (typeof slot === "string") return slot && homes.set(slot, [group, child]);
      for (let site = slot[0]; site < slot[1]; site++) {
        const home = homes.get(siteKeys[site]!);
        if (!home || sizeOf(home) >= slot[1] - slot[0]) homes.set(siteKeys[site]!, [group, child]);
      }
    }),
  );

  const keys = groups.map((slots, group) => {
    /** For each child, where its own sites were. */
    const origins = slots.map((slot) => {
      if (!base || typeof slot === "string") return [];
      const own = siteKeys.slice(...slot).filter((key) => homes.get(key)![0] === group);
      return own.map((key) => base.homes.get(guessedKeys.get(key) ?? key)).filter((home) => !!home);
    });
    const byText = () => slots.flatMap((slot) => (typeof slot === "string" ? (base?.homes.get(slot)?.[0] ?? []) : []));
    const earlier = commonest(origins.flat().map(([old]) => old)) ?? commonest(byText());
    if (!base || earlier === undefined) return slots.map((_, child) => SLOT + child);

    const oldSlots = base.groups[earlier]!;
    const taken = new Set<number>();
    const take = (old: number | undefined) =>
      old === undefined || old < 0 || taken.has(old) ? undefined : (taken.add(old), old);
    const inherited = slots.map((slot, child) =>
      typeof slot === "string"
        ? take(slot ? oldSlots.findIndex((old, at) => old === slot && !taken.has(at)) : undefined)
        : take(origins[child]!.find(([old, at]) => old === earlier && !taken.has(at))?.[1]),
    );
    let previous = -1;
    return slots.map((slot, child) => {
      // An expression with no JSX that was reworded is the one that stood in its place.
      const isReworded = slot && typeof slot === "string" && typeof oldSlots[previous + 1] === "string";
      const old = inherited[child] ?? (isReworded ? take(previous + 1) : undefined);
      previous = old ?? previous;
      return old === undefined ? `${SLOT}${id}.${child}` : base.keys[earlier]![old]!;
    });
  });
  return { keys, groups, homes };
}

function commonest(values: number[]): number | undefined {
  const counts = new Map<number | undefined, number>();
  let best: number | undefined;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
