// A rule of a utility, and its place in the cascade.

/** The fields of Tailwind's own record that decide the order. */
export interface Offset {
  parentLayer: string;
  variants: bigint;
  parallelIndex: bigint;
  arbitrary: bigint;
  index: bigint;
  /** Variants that sort by their value, such as `min-[900px]:`. */
  options: unknown[];
}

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
      +(a.parentLayer === "utilities") - +(b.parentLayer === "utilities") ||
      a.variants - b.variants ||
      a.parallelIndex - b.parallelIndex ||
      a.arbitrary - b.arbitrary ||
      a.index - b.index,
  );
}
