// Colours as numbers, and their contrast as WCAG 2 defines it.
import { addStyle } from "../core.js";

/** sRGB channels and opacity, each from 0 to 1. */
export type Color = [red: number, green: number, blue: number, alpha: number];

export const CLEAR: Color = [0, 0, 0, 0];
export const WHITE: Color = [1, 1, 1, 1];
/** What browsers paint behind a dark page. */
export const NEAR_BLACK: Color = [0.07, 0.07, 0.07, 1];

const known = new Map<string, Color>();
let probe: HTMLElement | undefined;

/** Reads any CSS colour. What is no colour is clear. */
export function parseColor(css: string): Color {
  if (known.size > 2000) known.clear();
  if (!known.has(css)) known.set(css, convert(css));
  return known.get(css)!;
}

function convert(css: string): Color {
  const isPlain = /^rgba?\(\d+, \d+, \d+(, [\d.]+)?\)$/.test(css);
  if (!isPlain) {
    // The browser does the conversion: a mix in sRGB computes to `color(srgb r g b / a)`.
    probe ??= addStyle("");
    probe.style.cssText = "color:transparent!important";
    probe.style.setProperty("color", `color-mix(in srgb, ${css}, ${css})`, "important");
    css = getComputedStyle(probe).color;
  }
  const [red, green, blue, alpha = 1] = css.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? CLEAR;
  const channel = (value = 0) => Math.min(Math.max(css.startsWith("rgb") ? value / 255 : value, 0), 1);
  return [channel(red), channel(green), channel(blue), alpha];
}

/** The mean of the stops in a computed `background-image`. */
export function gradientColor(image: string): Color {
  const stops = image.match(/\b(rgba?|color|(ok)?l(ab|ch))\([^()]*\)/g)?.map(parseColor) ?? [];
  const alpha = stops.reduce((sum, stop) => sum + stop[3], 0);
  const mean = (index: 0 | 1 | 2) => stops.reduce((sum, stop) => sum + stop[index] * stop[3], 0) / alpha;
  return alpha ? [mean(0), mean(1), mean(2), alpha / stops.length] : CLEAR;
}

/** `top` painted over the opaque `bottom`. */
export function over(top: Color, bottom: Color): Color {
  const mix = (index: 0 | 1 | 2) => top[index] * top[3] + bottom[index] * (1 - top[3]);
  return top[3] ? [mix(0), mix(1), mix(2), 1] : bottom;
}

export function luminance([red, green, blue]: Color): number {
  const linear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** From 1, which cannot be seen, to 21. */
export function contrast(ink: Color, ground: Color): number {
  const ratio = (luminance(over(ink, ground)) + 0.05) / (luminance(ground) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Tinted greys, such as Tailwind's slate, count. */
export function isGrey([red, green, blue]: Color): boolean {
  return Math.max(red, green, blue) - Math.min(red, green, blue) < 0.17;
}

export function isSame(a: Color, b: Color): boolean {
  return a.every((value, index) => Math.abs(value - b[index]!) < 0.02);
}
