// Tailwind's own context, made lazily: a plugin runs, and a scale of the theme is parsed, when a class first needs it.
import containerQueries from "@tailwindcss/container-queries";
import plan from "libraries:tailwind-plan";
import postcss from "postcss";
import animate from "tailwindcss-animate";
import { corePlugins } from "tailwindcss/src/corePlugins.js";
import { type Context, createContext, type Plugin, type PluginApi } from "tailwindcss/src/lib/setupContextUtils.js";
import { isLayer, LAYERS, type Part } from "./layers.js";
import { OWN } from "./rule.js";

const ignore = () => {};
const typography = () => require("vivarium/tailwind/typography") as typeof import("./typography.js");

/** What a source's CSS adds to the palette, and the `theme` of the host's Tailwind configuration. */
export interface Additions {
  colors: Record<string, string>;
  brand?: Record<string, Record<string, unknown>> | undefined;
}

/** The classes of the layers among `parts` are added to Tailwind's own. */
export function lazyContext({ colors, brand }: Additions, parts: Part[]): Context {
  let api!: PluginApi;
  const context = createContext({
    prefix: "",
    important: false,
    separator: ":",
    darkMode: "class",
    theme: lazyTheme({ colors, brand }),
    corePlugins: [],
    plugins: [
      (given: PluginApi) => {
        api = { ...given, corePlugins: () => true, addDefaults: ignore, addVariant: ignore, matchVariant: ignore };
        for (const variant of plan.variants) given.addVariant!(...variant);
        plugin("containerQueries")({ ...given, matchUtilities: ignore });
      },
    ],
  });

  // A plugin numbers its rules from its place in the list, so the cascade is the same whichever runs first.
  const waiting = new Map<string, (() => void)[]>();
  plan.plugins.forEach((line, place) => {
    const [name, ...utilities] = line.split(" ");
    let done = false;
    const run = () => {
      if (done) return;
      done = true;
      const { offsets } = context.offsets;
      const before = { ...offsets };
      offsets.utilities = offsets.components = BigInt(place * 10_000);
      plugin(name!)(api);
      Object.assign(offsets, before);
    };
    for (const utility of utilities) waiting.set(utility, [...(waiting.get(utility) ?? []), run]);
  });

  const rules = context.candidateRuleMap;
  const has = rules.has.bind(rules);
  let running = false;
  rules.has = (utility) => {
    if (!running && waiting.has(utility)) {
      running = true;
      for (const run of waiting.get(utility)!) run();
      waiting.delete(utility);
      running = false;
    }
    return has(utility);
  };
  api.addUtilities!({
    ".outline-hidden": { outline: "2px solid transparent", outlineOffset: "2px" },
    ".field-sizing-content": { fieldSizing: "content" },
    ".wrap-break-word": { overflowWrap: "break-word" },
    ".wrap-anywhere": { overflowWrap: "anywhere" },
  });
  for (const layer of LAYERS) context.offsets.offsets[layer] = OWN;
  const add = { base: api.addBase!, components: api.addComponents!, utilities: api.addUtilities! };
  for (const [slot, css] of parts) if (isLayer(slot)) add[slot](postcss.parse(css).nodes, { preserveSource: true });
  return context;
}

function plugin(name: string): Plugin {
  const others: Record<string, unknown> = { animate, containerQueries };
  const owner = name === "typography" ? typography() : others[name];
  return corePlugins[name] ?? (owner as { handler: Plugin }).handler;
}

function lazyTheme({ colors, brand = {} }: Additions): Record<string, object> {
  const theme: Record<string, object> = {};
  const define = (key: string, make: () => object) => {
    let scale: object | undefined;
    Object.defineProperty(theme, key, { enumerable: true, get: () => (scale ??= make()) });
  };
  for (const [key, [text, base]] of Object.entries(plan.theme)) {
    const stock = () => ({ ...(base && theme[base]), ...JSON.parse(text) });
    // The primitives are written in the tokens, so a brand's palette adds to ours and never replaces it.
    const own = () => (key === "colors" ? merge(stock(), brand[key]) : (brand[key] ?? stock()));
    define(key, () => ({ ...merge(own(), brand.extend?.[key]), ...(key === "colors" && colors) }));
  }
  define("typography", () => typography().styles);
  return theme;
}

function merge(scale: object, more: unknown): object {
  const merged: Record<string, unknown> = { ...scale };
  const isNested = (value: unknown): value is object => typeof value === "object" && !!value && !Array.isArray(value);
  for (const [name, value] of Object.entries(more ?? {})) {
    const known = merged[name];
    merged[name] = isNested(value) && known ? merge(isNested(known) ? known : { DEFAULT: known }, value) : value;
  }
  return merged;
}
