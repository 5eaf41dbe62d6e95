// The sources that have been on the screen, for undo and redo.
import type { Source } from "../../../../wasm/js/index.js";

export interface Step {
  source: Source;
  filename?: string | undefined;
}

const MAX_STEPS = 200;
const MAX_CHARACTERS = 32_000_000;

export class History {
  #steps: { step: Step; size: number }[] = [];
  #at = -1;

  /** The step `by` away from the current one. */
  peek(by: -1 | 1): Step | undefined {
    return this.#steps[this.#at + by]?.step;
  }

  move(by: -1 | 1): void {
    this.#at += by;
  }

  /** Drops what could be redone, unless the source is the one that is there already. */
  push(step: Step): void {
    const { source } = step;
    const last = this.#steps[this.#at]?.step.source;
    if (typeof source === "string" ? source === last : JSON.stringify(source) === JSON.stringify(last)) return;
    const size = (typeof source === "string" ? [source] : Object.values(source.files)).reduce(
      (sum, text) => sum + text.length,
      0,
    );
    const steps = [...this.#steps.slice(0, this.#at + 1), { step, size }].slice(-MAX_STEPS);
    let total = steps.reduce((sum, each) => sum + each.size, 0);
    while (total > MAX_CHARACTERS && steps.length > 2) total -= steps.shift()!.size;
    this.#steps = steps;
    this.#at = steps.length - 1;
  }
}
