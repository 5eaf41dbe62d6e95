// A source's CSS files that use Tailwind's directives. The parts that they put among the utilities last as long as
// the elements that hold the rest of them.
import { base } from "libraries:tailwind-printed";
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { Part } from "./layers.js";
import { themeColors } from "./theme.js";
import type { Utilities } from "./utilities.js";

export class Sheets {
  readonly #kernel: Kernel;
  readonly #utilities: Utilities;
  /** `run` tells the files of one revision from those of another. */
  #files: { element: HTMLStyleElement; run: number; parts: Part[] }[] = [];
  #run = 0;
  #isVersion4 = false;

  constructor(kernel: Kernel, utilities: Utilities) {
    this.#kernel = kernel;
    this.#utilities = utilities;
    // A revision that fails takes its elements away, and commits nothing.
    kernel.adopt(new MutationObserver(() => this.sync())).observe(document.head, { childList: true });
  }

  /** A revision is about to run. */
  begin(isVersion4: boolean): void {
    this.#run++;
    this.#isVersion4 = isVersion4;
  }

  /** Takes in a file, and gives the text that is left for its element. */
  add(text: string, element: HTMLStyleElement): string {
    const warn = (message: string) => this.#kernel.report("warning", message);
    this.#utilities.addColors(themeColors(text));
    try {
      const { parts, rest } = this.#utilities.compiler()!.sheet(text, {
        earlier: this.#files.flatMap(({ run, parts }) => (run === this.#run ? parts : [])),
        isVersion4: this.#isVersion4,
        preflight: base,
        unknown: (name) => warn(`@apply skipped "${name}", which is not a Tailwind class. tailwind.config is not run.`),
      });
      this.#files.push({ element, run: this.#run, parts });
      this.sync();
      return rest;
    } catch (error) {
      warn(`Tailwind could not process a CSS file, so it is used as it is: ${error}`);
      return text;
    }
  }

  /** Gives the utilities the parts of the files that apply now. */
  sync(): void {
    if (!this.#files.length) return;
    this.#files = this.#files.filter(({ element }) => element.isConnected);
    // While a revision loads, the one before it still shows. A file that both have counts once, so nothing is redone.
    const texts = this.#files.flatMap(({ element, parts }) => (element.disabled ? [] : JSON.stringify(parts)));
    this.#utilities.setParts(Array.from(new Set(texts), (text) => JSON.parse(text) as Part[]).flat());
  }
}
