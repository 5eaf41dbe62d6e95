// Has Tailwind's compiler print the table that profiles/react/tailwind/table.ts reads.
// A template is kept only where filling it gives exactly what the compiler gives.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/lib/run.mjs";

const STATES = ["hover", "focus", "focus-visible", "focus-within", "active", "disabled", "group-hover", "placeholder"];
const CONTEXTS = ["sm", "md", "lg", "xl", "dark"];
const MORE = [
  "disabled:hover:",
  "hover:file:",
  "file:hover:",
  "enabled:hover:",
  "peer-checked:after:",
  ...["active", "checked", "open"].map((state) => `data-[state=${state}]:`),
  ...["::-webkit-slider-thumb", "::-webkit-scrollbar", ">svg", ">div"].map((selector) => `[&${selector}]:`),
];
/** For each kind of value, the one that a template is made from, and the one that it is tried on. */
const SAMPLE = { length: "[7.77px]", percentage: "[7.77%]", number: "[7.77]", hex: "[#a1b2c3]", spacing: "3.5" };
const OTHER = { length: "[2rem]", percentage: "[5%]", number: "[3]", hex: "[#0A0B0C]", spacing: "px" };
Object.assign(SAMPLE, { palette: "fuchsia-300", token: "chart-5" });
Object.assign(OTHER, { palette: "black", token: "primary" });

/**
 * @param {object} tools
 * @param {(name: string) => import("../tailwind/rule.js").Rule[]} tools.rules
 * @param {typeof import("../tailwind/table.js")} tools.reader
 * @param {{ classes: string[], roots: string[], variants: string[], tokens: string[] }} names All that Tailwind has.
 * @param {{ colors: Record<string, string | Record<string, string>>, spacing: Record<string, string> }} theme
 */
export function printTable({ rules, reader }, { classes, roots, variants, tokens }, { colors, spacing }) {
  const shades = Object.entries(colors).flatMap(([name, value]) =>
    typeof value === "string"
      ? [[name, value]]
      : Object.entries(value).map(([shade, hex]) => [`${name}-${shade}`, hex]),
  );
  const palette = Object.fromEntries(shades.filter(([, value]) => value.startsWith("#")));
  const container = rules("container").map((rule) => compact(rule.css));
  /** @type {import("../tailwind/table.js").Table} */
  const table = { named: {}, templates: {}, roots, shared: [], variants: {}, container, palette, spacing, tokens };
  const known = new Set(classes);

  /** @param {string} utility */
  const print = (utility) => {
    const printed = rules(utility).map(({ css, offset }) => {
      const place = offset.arbitrary ? -1 : Number(offset.index);
      if (offset.parentLayer !== "utilities") return null;
      if (css.startsWith("@keyframes")) return [place, null, compact(css)];
      const parts = /^\.(?:\\[\da-f]{1,6} ?|\\.|[\w-])+([^{,]*)\{([^{}]*)\}$/.exec(compact(css));
      return parts && [place, parts[1], parts[2]];
    });
    return printed.includes(null) ? null : printed;
  };
  /** @param {string} utility */
  const agrees = (utility) => JSON.stringify(reader.findUtility(table, utility)) === JSON.stringify(print(utility));

  const scales = { palette: Object.keys(palette), spacing: Object.keys(spacing), token: tokens };
  for (const stem of roots.flatMap((name) => [name, `-${name}`])) {
    for (const [base, sample] of Object.entries(SAMPLE)) {
      for (const opacity of /hex|palette|token/.test(base) ? ["", "/35"] : [""]) {
        const [kind, values] = reader.readValue(table, sample + opacity);
        // Named values need the whole scale, and a colour needs a utility that takes colours.
        const needs = scales[base === "hex" ? "palette" : base] ?? [];
        const printed = needs.every((value) => known.has(`${stem}-${value}`)) && print(`${stem}-${sample}${opacity}`);
        if (!printed || printed.length === 0) continue;
        const holes = Object.entries(values).filter(([, value]) => value);
        /** @param {string} body */
        const punch = (body) => holes.reduce((text, [key, value]) => text.replaceAll(value, `§${key}`), body);
        const template = printed.map(([place, tail, body]) => [place, tail, punch(body)]);
        const forms = (table.templates[stem] ??= []);
        forms.push([[kind], template]);
        const holds = agrees(`${stem}-${OTHER[base]}${opacity && "/5"}`);
        const same = forms.find((form) => JSON.stringify(form[1]) === JSON.stringify(template));
        if (!holds || same !== forms.at(-1)) forms.pop();
        if (holds && !same[0].includes(kind)) same[0].push(kind);
      }
    }
  }

  const used = primitiveClasses().filter((name) => rules(name).length > 0);
  const split = used.map((name) => /^((?:(?:[^:[]|\[(?:[^[\]]|\[[^\]]*\])*\])+:)*)(.*)$/.exec(name));
  for (const utility of [...classes, ...split.map((parts) => parts[2])]) {
    if (utility.startsWith("prose")) table.named[utility] = null;
    else if (!agrees(utility)) table.named[utility] = print(utility);
  }

  const pairs = [...CONTEXTS.flatMap((outer) => STATES.map((inner) => [outer, inner])), ["md", "dark"]];
  const chains = [
    ...variants.map((name) => `${name}:`),
    ...pairs.flatMap(([outer, inner]) => [`${outer}:${inner}:`, ...(outer === "dark" ? [`${inner}:${outer}:`] : [])]),
    ...MORE,
    ...split.map((parts) => parts[1]),
  ];
  // These sort by their value, or change the declarations.
  for (const chain of chains.filter((name) => name && !/(^|:)(max-|@|visited:|prose-)/.test(name))) {
    const [rule, second] = rules(`${chain}z-10`);
    if (!rule || second) continue;
    const form = compact(rule.css)
      .replace(/\.(?:\\[\da-f]{1,6} ?|\\.|[\w-])*\\:z-10/, "§s")
      .replace(/\{([^{}]*)z-index: 10/, "§t{$1§d");
    const bits = Array.from(rule.offset.variants.toString(2))
      .reverse()
      .flatMap((bit, at) => (bit === "1" ? [at] : []));
    if (!form.includes("z-10")) table.variants[chain] = [bits, form];
  }
  share(table);
  return table;
}

/**
 * Writes each long declaration that recurs, such as `transform`'s, once.
 * @param {import("../tailwind/table.js").Table} table
 */
function share({ named, templates, shared }) {
  const forms = Object.values(templates).flatMap((list) => list.map(([, rules]) => rules));
  const printed = [...Object.values(named), ...forms]
    .flatMap((rules) => rules ?? [])
    .filter(([, tail]) => tail !== null);
  const counts = new Map();
  for (const part of printed.flatMap(([, , body]) => body.split(";"))) counts.set(part, (counts.get(part) ?? 0) + 1);
  for (const [part, count] of counts) if (count > 3 && part.length > 50 && !part.includes("§")) shared.push(part);
  for (const rule of printed) {
    rule[2] = rule[2].replace(/[^;]+/g, (part) => (shared.includes(part) ? `¤${shared.indexOf(part)}` : part));
  }
}

/** @param {string} css */
const compact = (css) =>
  css
    .replace(/;?\s*\}\s*/g, "}")
    .replace(/\s*\{\s*/g, "{")
    .replace(/;\s*\n\s*/g, ";");

/** Every word in the primitives that might be a class. */
function primitiveClasses() {
  const folder = join(root, "profiles/react/ui");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.tsx?$/.test(name));
  const words = files.flatMap((name) => readFileSync(join(folder, name), "utf8").split(/[\s"`]+/));
  return [...new Set(words)].filter((word) => word.length < 120).sort();
}
