// The style sheet of utilities. It grows by one class at a time, each made once and put in its place.
import { table } from "libraries:tailwind-printed";
import type { Compiler } from "./compiler.js";
import type { Additions } from "./context.js";
import type { Part } from "./layers.js";
import { compareOffsets, FIRST, OWN, type Rule, utilityOf } from "./rule.js";
import { lookUp, type Table } from "./table.js";
import { rename, respell } from "./version4.js";

export class Utilities {
  readonly #style: HTMLStyleElement;
  readonly #onWaiting: () => void;
  readonly #attributes = new Set<string>();
  readonly #names = new Set<string>();
  readonly #colors: Record<string, string> = {};
  readonly #brand: Additions["brand"];
  #parts: Part[] = [];
  #rules: Rule[] = [];
  #waiting: string[] = [];
  #compiler: Compiler | undefined;
  #table: Table | undefined;

  /** `onWaiting` is called when a class needs the compiler, and the frame does not have it yet. */
  constructor(style: HTMLStyleElement, onWaiting: () => void, brand: Additions["brand"]) {
    this.#brand = brand;
    this.#style = style;
    this.#onWaiting = onWaiting;
  }

  /** Starts the compiler, if the frame has been sent it. */
  compiler(): Compiler | undefined {
    try {
      const start = () => require("vivarium/tailwind/compiler") as typeof import("./compiler.js");
      return (this.#compiler ??= start().createCompiler({ colors: this.#colors, brand: this.#brand }, this.#parts));
    } catch {
      return undefined;
    }
  }

  get isUsed(): boolean {
    return this.#rules.length > 0;
  }

  /** Whether a source has what looks like a class, or the start of one, that the table lacks. */
  needsCompiler(text: string): boolean {
    const words = text.match(/(?<=[\s"'`])(?:[\w!@*.${}-]*[[/:!]|[\w-]+-\(--|!|prose|@container)[^\s"'`]*/g) ?? [];
    return words.some((word) => !this.#names.has(word) && this.#lookUp(respell(word)) === undefined);
  }

  /** Makes sure that the sheet has the rules for a class attribute. */
  add(attribute: string): void {
    if (this.#attributes.has(attribute)) return;
    if (this.#attributes.size > 10_000) this.#attributes.clear();
    this.#attributes.add(attribute);
    for (const name of attribute.split(/\s+/)) {
      if (!name || this.#names.has(name)) continue;
      this.#names.add(name);
      this.#make(name);
    }
  }

  /** Makes the classes that were waiting for the compiler. */
  resume(): void {
    for (const name of this.#waiting.splice(0)) this.#make(name);
  }

  /** Adds to the palette, and makes again the classes seen so far if that changed it. */
  addColors(colors: Record<string, string>): void {
    if (Object.entries(colors).every(([name, color]) => this.#colors[name] === color)) return;
    Object.assign(this.#colors, colors);
    this.#restart();
  }

  /** Sets what the source's CSS files put among the utilities. */
  setParts(parts: Part[]): void {
    if (JSON.stringify(parts) === JSON.stringify(this.#parts)) return;
    this.#parts = parts;
    this.#restart();
  }

  #restart(): void {
    for (let count = this.#rules.length; count > 0; count--) this.#style.sheet?.deleteRule(count - 1);
    this.#rules = [];
    this.#compiler = undefined;
    this.#parts.forEach(([parentLayer, css], place) => {
      // The wrapper makes one rule of many, and the browser skips a bad one as it would in a file.
      this.#insert({
        name: "",
        css: `@media all{${css}}`,
        offset: { ...FIRST, parentLayer, index: OWN + BigInt(place) },
      });
    });
    this.#waiting = [...this.#names];
    this.resume();
  }

  #lookUp(name: string): Rule[] | undefined {
    if (this.#brand || Object.keys(this.#colors).some((color) => name.includes(`-${color}`))) return undefined;
    if (this.#parts.length && this.compiler()?.own.has(utilityOf(name))) return undefined;
    return lookUp((this.#table ??= JSON.parse(table) as Table), name);
  }

  #make(name: string): void {
    const spelled = respell(name);
    const rules = this.#lookUp(spelled) ?? this.compiler()?.rules(spelled);
    if (rules) return rules.forEach((rule) => this.#insert(spelled === name ? rule : rename(rule, name)));
    this.#waiting.push(name);
    this.#onWaiting();
  }

  /** Whether `a` comes after `b`. Tailwind leaves ties in the order of the names. */
  #follows(a: Rule, b: Rule): boolean {
    const byValue = a.offset.variants && b.offset.variants && a.offset.options.length + b.offset.options.length > 0;
    const compiler = byValue ? this.compiler() : undefined;
    const full = (rule: Rule) => (rule.offset.options.length ? rule : (compiler!.rules(rule.name)[0] ?? rule)).offset;
    const order = compiler ? compiler.compare(full(a), full(b)) : compareOffsets(a.offset, b.offset);
    return order ? order > 0 : a.name > b.name;
  }

  #insert(rule: Rule): void {
    let low = 0;
    for (let high = this.#rules.length; low < high;) {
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
