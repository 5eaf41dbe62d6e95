// A rule of a utility, and its place in the cascade.

/** The order of a style sheet that Tailwind 3 has built. Variants come after all of these. */
const SLOTS = [
  "before base",
  "base",
  "before components",
  "components",
  "before utilities",
  "utilities",
  "before variants",
] as const;
export type Slot = (typeof SLOTS)[number];

/** The `index` at which a source's own rules start, after those of every plugin. */
export const OWN = 1n << 32n;

/** The fields of Tailwind's own record that decide the order. */
export interface Offset {
  parentLayer: Slot;
  variants: bigint;
  parallelIndex: bigint;
  arbitrary: bigint;
  index: bigint;
  /** Variants that sort by their value, such as `min-[900px]:`. */
  options: unknown[];
}

export const FIRST: Offset = {
  parentLayer: "components",
  variants: 0n,
  parallelIndex: 0n,
  arbitrary: 0n,
  index: 0n,
  options: [],
};

export interface Rule {
  /** The class. */
  name: string;
  css: string;
  offset: Offset;
}

/** Tailwind's order, but for `options`: positive if `a` comes after `b`. */
export function compareOffsets(a: Offset, b: Offset): number {
  return Number(
    +(a.variants > 0n) - +(b.variants > 0n) ||
      SLOTS.indexOf(a.parentLayer) - SLOTS.indexOf(b.parentLayer) ||
      a.variants - b.variants ||
      a.parallelIndex - b.parallelIndex ||
      a.arbitrary - b.arbitrary ||
      a.index - b.index,
  );
}

/** A class without its variants and its `!`. */
export const utilityOf = (name: string) => name.slice(name.lastIndexOf(":") + 1).replace(/^!/, "");
