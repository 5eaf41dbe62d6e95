// Looks classes up in what Tailwind's compiler printed at build time. The compiler takes longer to start than the rest
// of a render, so it is left the classes that the table lacks, and most screens never wait for it.
import { FIRST, type Rule } from "./rule.js";

/**
 * One rule of a utility: its place, what follows the class in its selector, and its declarations.
 * A `tail` of null marks a rule that `body` holds whole, such as keyframes. An arbitrary property's place is -1.
 */
export type Printed = [place: number, tail: string | null, body: string];

export interface Table {
  /** Whole utilities. Null leaves one to the compiler. */
  named: Record<string, Printed[] | null>;
  /** By root: the kinds of value, and rules with `§v` for the value, `§c` its channels and `§a` its opacity. */
  templates: Record<string, [kinds: string[], rules: Printed[]][]>;
  /** What comes before the value, in every utility that takes one. */
  roots: string[];
  /** Long declarations that many bodies have, as `¤` and an index. */
  shared: string[];
  /** By chain of variants, such as `dark:hover:`: their bits, and a rule with `§s`, `§t` and `§d` to fill. */
  variants: Record<string, [bits: number[], rule: string]>;
  /** The one component that is common. */
  container: string[];
  palette: Record<string, string>;
  spacing: Record<string, string>;
  tokens: string[];
}

const own = <T>(record: Record<string, T>, key: string) => (Object.hasOwn(record, key) ? record[key] : undefined);

/** The rules of a class: none if it is not Tailwind's, and undefined if only the compiler can tell. */
export function lookUp(table: Table, name: string): Rule[] | undefined {
  if (name === "container")
    return table.container.map((css, index) => ({ name, css, offset: { ...FIRST, index: BigInt(index) } }));
  const cut = /^(?:(?:[^:[]|\[(?:[^[\]]|\[[^\]]*\])*\])+:)*/.exec(name.slice(0, 200))![0].length;
  const utility = name.slice(cut);
  const printed = findUtility(table, utility);
  if (!printed?.length) return printed && [];
  const variant = cut ? own(table.variants, name.slice(0, cut)) : [[], "§s§t{§d}"];
  if (!variant) return undefined;
  const [bits, form] = variant as [number[], string];
  // Tailwind moves pseudo-elements to the end of a selector.
  if (form.includes("::") && printed.some(([, tail]) => tail)) return undefined;
  const selector = `.${name.replace(/[^\w-]/gu, "\\$&").replace(/^\d/, "\\3$& ")}`;
  const expand = (body: string) => body.replace(/¤(\d+)/g, (_, index: number) => table.shared[index]!);
  return printed.map(([place, tail, body]) => ({
    name,
    css: tail === null ? body : fill(form, { s: selector, t: tail, d: expand(body) }),
    offset: {
      ...FIRST,
      parentLayer: "utilities",
      variants: bits.reduce((mask, bit) => mask | (1n << BigInt(bit)), 0n),
      arbitrary: place < 0 ? 1n : 0n,
      index: BigInt(Math.max(place, 0)),
    },
  }));
}

export function findUtility(table: Table, utility: string): Printed[] | undefined {
  const named = own(table.named, utility);
  if (named !== undefined) return named ?? undefined;
  // No root is long, and a word of a source may be a whole SVG path.
  for (let dash = utility.indexOf("-", 1); dash > 0 && dash < 40; dash = utility.indexOf("-", dash + 1)) {
    const [kind, values] = readValue(table, utility.slice(dash + 1)) ?? [];
    const template = kind && own(table.templates, utility.slice(0, dash))?.find(([kinds]) => kinds.includes(kind))?.[1];
    if (template) return template.map(([place, tail, body]) => [place, tail, fill(body, values!)]);
  }
  // The table has every utility that is a plain name, and any other is one of these.
  if (/^!?\[[\w-]+:/.test(utility) || /^!?@container/.test(utility)) return undefined;
  if (utility[0] === "!") return findUtility(table, utility.replace(/^!+/, ""))?.length === 0 ? [] : undefined;
  const stem = /^-?([a-z][\w.${}-]*?)(?:-\[|-[\w.${}]*\/)/.exec(utility)?.[1];
  return stem && table.roots.some((root) => `${stem}-`.startsWith(`${root}-`)) ? undefined : [];
}

/** The kind of a value, and what it puts into a template. */
export function readValue(table: Table, text: string): [kind: string, values: Record<string, string>] | undefined {
  const spacing = own(table.spacing, text);
  if (spacing) return ["spacing", { v: spacing }];
  const size = /^\[((?:\d*\.)?\d+(px|r?em|d?vh|vw|ch|%)?)\]$/.exec(text);
  if (size) {
    // Zero passes for a length and a percentage too.
    const kind = size[2] ? (size[2] === "%" ? "percentage" : "length") : Number(size[1]) ? "number" : undefined;
    return kind && [kind, { v: size[1]! }];
  }
  const [, color, opacity] = /^([\w-]+|\[#[\da-f]{6}\])(?:\/(100|[1-9]?[05]))?$/i.exec(text) ?? [];
  if (!color) return undefined;
  const [suffix, a] = opacity ? ["/", String(Number(opacity) / 100)] : ["", ""];
  if (table.tokens.includes(color)) return [`token${suffix}`, { v: color, a }];
  const v = color[0] === "[" ? color.slice(1, -1) : own(table.palette, color);
  if (!v) return undefined;
  const digits = v.length === 4 ? v.replace(/\w/g, "$&$&") : v;
  const c = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16)).join(" ");
  return [(color[0] === "[" ? "hex" : "palette") + suffix, { v, c, a }];
}

const fill = (form: string, values: Record<string, string>) => form.replace(/§(\w)/g, (_, key: string) => values[key]!);
