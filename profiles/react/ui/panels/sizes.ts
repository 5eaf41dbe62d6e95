// Version 3 of react-resizable-panels knows sizes only as percentages. Version 4 has CSS lengths.

export type Size = number | string;

const UNITS: Record<string, () => number> = {
  px: () => 1,
  rem: () => parseFloat(getComputedStyle(document.documentElement).fontSize),
  em: () => parseFloat(getComputedStyle(document.body).fontSize),
  vw: () => innerWidth / 100,
  vh: () => innerHeight / 100,
};

export type Measure = { percent: number } | { pixels: number };

/** A number is a percentage, unless it is too large for one or `numbersArePixels`. */
export function measure(size: Size | undefined, numbersArePixels: boolean): Measure | undefined {
  if (size == null) return undefined;
  if (typeof size === "number")
    return size > 100 || (numbersArePixels && size > 0) ? { pixels: size } : { percent: size };
  const [, amount, unit] = /^\s*(\d*\.?\d+)\s*(%|px|r?em|v[wh])?\s*$/.exec(size) ?? [];
  if (!amount) throw new TypeError(`A panel's size is a number, or one with %, px, rem, em, vw or vh: got "${size}".`);
  return unit && unit !== "%" ? { pixels: Number(amount) * UNITS[unit]!() } : { percent: Number(amount) };
}

/** `length` is that of the group, and 0 until it has been measured. */
export function percentOf(size: Measure | undefined, length: number): number | undefined {
  if (!size || "percent" in size) return size?.percent;
  return length > 0 ? Math.min((size.pixels / length) * 100, 100) : undefined;
}

/** Panels with no size share what the others leave. */
export function fill(sizes: (number | undefined)[]): number[] {
  const left = sizes.reduce<number>((rest, size) => rest - (size ?? 0), 100);
  const share = Math.max(left, 0) / sizes.filter((size) => size === undefined).length;
  return sizes.map((size) => size ?? share);
}
