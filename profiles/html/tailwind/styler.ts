// Keeps a style sheet with Tailwind's rules for the classes that the document has had, by Tailwind 3's own compiler.
import postcss from "postcss";
import processFeatures, { type Context } from "tailwindcss/src/processTailwindFeatures.js";
import resolveConfig from "tailwindcss/src/public/resolve-config.js";
import type { Kernel } from "../../../bridge/protocol/guest.js";

const kernel = require("vivarium/kernel") as Kernel;
const DIRECTIVES = "@tailwind base;@tailwind components;@tailwind utilities;";

export interface Edition {
  config(): object;
  /** The page's own CSS for Tailwind to process. */
  css?(): string;
  /** Whether it has a rule for a class that version 3 has one for. */
  knows?(name: string): boolean;
  /** Puts the sheet at its place in the cascade. */
  place(sheet: HTMLStyleElement): void;
}

export class Styler {
  readonly #edition: Edition;
  readonly #sheet = kernel.adopt(document.createElement("style"));
  readonly #observer = kernel.adopt(new MutationObserver((records) => this.#update(records)));
  readonly #classes = new Set<string>();
  #context: Context | undefined;
  #css = "";
  #isStale = true;
  #isDue = false;
  #work = Promise.resolve();

  constructor(edition: Edition) {
    this.#edition = edition;
    this.#observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["class"],
    });
    this.#read(document.documentElement);
    this.#update([]);
  }

  /** The configuration has changed. */
  restart(): void {
    this.#context = undefined;
    this.#isStale = true;
    this.#update([]);
  }

  #read(element: Element, deep = true): void {
    for (const name of element.classList) {
      if (this.#classes.has(name) || this.#edition.knows?.(name) === false) continue;
      this.#classes.add(name);
      this.#isStale = true;
    }
    if (deep && element.firstElementChild)
      for (const inner of element.querySelectorAll("[class]")) this.#read(inner, false);
  }

  /** The compiler waits for nothing but microtasks, so the rules are there before the next script or paint. */
  #update(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") this.#read(target as Element, false);
      for (const node of addedNodes) if (node instanceof Element) this.#read(node);
    }
    this.#edition.place(this.#sheet);
    const css = this.#edition.css?.() ?? "";
    if (css !== this.#css) [this.#css, this.#context, this.#isStale] = [css, undefined, true];
    // Until there is a class, the configuration is likely still to come.
    if (!this.#isStale || this.#isDue || !(this.#classes.size > 0 || document.body?.firstChild)) return;
    this.#isDue = true;
    this.#work = this.#work.then(() => this.#build());
  }

  async #build(): Promise<void> {
    this.#isStale = this.#isDue = false;
    const attempts: [what: string, config: () => object, css: string][] = [
      ["", this.#edition.config, this.#css],
      ['<style type="text/tailwindcss">', this.#edition.config, ""],
      ["tailwind.config", () => ({}), ""],
    ];
    // One mistake in a page's own CSS or configuration is not to leave all of it unstyled.
    let problem: unknown;
    for (const [what, config, css] of attempts) {
      try {
        this.#sheet.textContent = await this.#compile(config, css);
        if (what) kernel.report("warning", `Tailwind left out the page's ${what}: ${(problem as Error).message}`);
        return;
      } catch (error) {
        problem = error;
        this.#context = undefined;
      }
    }
  }

  async #compile(config: () => object, css: string): Promise<string> {
    const root = postcss.parse(DIRECTIVES + css);
    await processFeatures(({ createContext }) => () => {
      this.#context ??= createContext(resolveConfig({ ...config(), content: [] }));
      return Object.assign(this.#context, { candidates: this.#classes });
    })(root, root.toResult());
    return root.toString();
  }
}
