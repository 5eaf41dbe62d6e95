// The style sheet of utilities. It grows by one class at a time, each compiled once and put in its place.
import { table } from "libraries:tailwind-printed";
import type { Compiler } from "./compiler.js";
import { compareOffsets, type Rule } from "./rule.js";
import { lookUp, type Table } from "./table.js";

/** Between them, these run the parts of the compiler that the classes left to it most often need. */
const WARM_UP = ["h-[calc(100vh-1px)]", "[&>a]:flex", "shadow-[0_0_red]", "md:focus:bg-black/[.5]", "grid-cols-[1fr]"];
/** How long a frame must have had nothing to do before it starts the compiler unasked. */
const IDLE_MS = 250;

export class Utilities {
  readonly #style: HTMLStyleElement;
  readonly #attributes = new Set<string>();
  readonly #names = new Set<string>();
  #rules: Rule[] = [];
  #colors: Record<string, string> = {};
  #compiler: Compiler | undefined;
  #table: Table | undefined;

  constructor(style: HTMLStyleElement) {
    this.#style = style;
  }

  /** The compiler's module runs on first use, so only a source that needs it waits for it. */
  get compiler(): Compiler {
    return (this.#compiler ??= (
      require("vivarium/tailwind/compiler") as typeof import("./compiler.js")
    ).createCompiler(this.#colors));
  }

  /** Makes sure that the sheet has the rules for a class attribute. */
  add(attribute: string): void {
    if (this.#attributes.has(attribute)) return;
    if (this.#attributes.size > 10_000) this.#attributes.clear();
    this.#attributes.add(attribute);
    for (const name of attribute.split(/\s+/)) {
      if (!name || this.#names.has(name)) continue;
      this.#names.add(name);
      const own = Object.keys(this.#colors).some((color) => name.includes(`-${color}`));
      const printed = own ? undefined : lookUp((this.#table ??= JSON.parse(table) as Table), name);
      for (const rule of printed ?? this.compiler.rules(name)) this.#insert(rule);
    }
  }

  /** Adds to the palette, and compiles again the classes seen so far if that changed it. */
  addColors(colors: Record<string, string>): void {
    if (Object.keys(colors).every((name) => name in this.#colors)) return;
    Object.assign(this.#colors, colors);
    const names = [...this.#names].join(" ");
    for (let count = this.#rules.length; count > 0; count--) this.#style.sheet?.deleteRule(count - 1);
    this.#rules = [];
    this.#compiler = undefined;
    this.#names.clear();
    this.#attributes.clear();
    this.add(names);
  }

  /** Starts the compiler if the frame stays idle, in steps between which a render can begin. Returns its stop. */
  warm(): () => void {
    const step = (index: number) => {
      this.compiler.rules(WARM_UP[index]!);
      if (index + 1 < WARM_UP.length) timer = setTimeout(step, 0, index + 1);
    };
    let timer: ReturnType<typeof setTimeout> = setTimeout(step, IDLE_MS, 0);
    return () => clearTimeout(timer);
  }

  /** Whether `a` comes after `b`. Tailwind leaves ties in the order of the names. */
  #follows(a: Rule, b: Rule): boolean {
    const byValue = a.offset.variants && b.offset.variants && a.offset.options.length + b.offset.options.length > 0;
    const compiled = (rule: Rule) => (rule.offset.options.length ? rule : (this.compiler.rules(rule.name)[0] ?? rule));
    const order = byValue
      ? this.compiler.compare(compiled(a).offset, compiled(b).offset)
      : compareOffsets(a.offset, b.offset);
    return order ? order > 0 : a.name > b.name;
  }

  #insert(rule: Rule): void {
    let low = 0;
    for (let high = this.#rules.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#follows(this.#rules[middle]!, rule)) high = middle;
      else low = middle + 1;
    }
    try {
      this.#style.sheet!.insertRule(rule.css, low);
      this.#rules.splice(low, 0, rule);
    } catch {
      // A selector that is another browser's, such as `::-moz-range-thumb`. A style sheet would skip it too.
    }
  }
}
