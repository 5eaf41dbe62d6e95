// The host's theme, and the defaults behind it, as custom properties.
//
// Sources read a token in one of two ways: `hsl(var(--primary))`, which needs bare channels, or `var(--primary)`,
// which needs a colour. So `--primary` is written in the form that the current source uses, and utilities read
// `--viv-primary`, which is always a colour.
import type { Theme } from "../../../bridge/protocol/guest.js";
import defaults from "./tokens.json";

/** How a source uses the tokens. */
export interface Usage {
  /** Whether it wraps them in `hsl()`. */
  channels: boolean;
  /** For each that it defines itself, whether it gives bare channels. */
  defined: Record<string, boolean>;
}

const CHANNELS = /^\s*[\d.]+(deg)?[\s,]+[\d.]+%[\s,]+[\d.]+%/;

export function readUsage(text: string): Usage {
  const defined: Usage["defined"] = {};
  for (const [, name, value] of text.matchAll(/--([a-z][\w-]*)["']?\s*:\s*["'`]?([^;\n]{0,40})/g)) {
    if (Object.hasOwn(defaults, name!)) defined[name!] ??= CHANNELS.test(value!);
  }
  return { channels: /hsla?\(\s*var\(--/.test(text), defined };
}

/** That of several files. The first to define a token says how. */
export function joinUsage(files: Usage[]): Usage {
  const defined = files.reduceRight((all, file) => Object.assign(all, file.defined), {});
  return { channels: files.some(({ channels }) => channels), defined };
}

/** The defaults, which a source's own `:root` and `.dark` rules override. */
export function defaultRules({ channels, defined }: Usage): string {
  let light = "--radius:0.5rem;";
  let dark = "";
  let colors = "--viv-radius:var(--radius);";
  for (const [name, values] of Object.entries(defaults)) {
    const bare = defined[name] ?? channels;
    const [day, night] = values.map((value) => `--${name}:${bare ? value : `hsl(${value})`};`);
    light += day;
    dark += night;
    colors += `--viv-${name}:${bare ? `hsl(var(--${name}))` : `var(--${name})`};`;
  }
  return `:where(:root){${light}}:where(.dark){${dark}}:where(:root,.dark){${colors}}`;
}

/** The properties that carry the host's tokens. */
export function hostProperties({ tokens = {} }: Theme, { channels, defined }: Usage): Map<string, string> {
  const properties = new Map<string, string>();
  for (const [key, value] of Object.entries(tokens)) {
    const name = key.replace(/^--/, "").replace(/[A-Z]|(?<=^chart)\d/g, (start) => `-${start.toLowerCase()}`);
    if (Object.hasOwn(defaults, name)) {
      const bare = CHANNELS.test(value);
      const color = bare ? `hsl(${value})` : value;
      properties.set(`--viv-${name}`, color);
      properties.set(`--${name}`, (defined[name] ?? channels) ? (bare ? value : `from ${value} h s l`) : color);
    } else {
      properties.set(`--${key.replace(/^--/, "")}`, value).set(`--${name}`, value);
    }
  }
  return properties;
}

/** The colours that a CSS file names as version 4 does, `@theme { --color-brand: … }`, as entries of the palette. */
export function themeColors(css: string): Record<string, string> {
  const blocks = css.match(/@theme[^{]*\{[^}]*/g)?.join(";") ?? "";
  const colors: Record<string, string> = {};
  for (const [, name, value] of blocks.matchAll(/--color-([\w-]+)\s*:\s*([^;]+)/g)) {
    // A token that only stands for itself is one that we have, and that the host's theme can set.
    if (Object.hasOwn(defaults, name!) && value!.includes(`var(--${name})`)) continue;
    const color = value!.includes("var(") ? value!.trim() : `var(--color-${name})`;
    colors[name!] = `color-mix(in srgb, ${color} calc(<alpha-value> * 100%), transparent)`;
  }
  return colors;
}
