// The sources that have been on the screen, for undo and redo.
import type { Program } from "../../../../wasm/js/index.js";
import { isSameSource } from "../compiler/build.js";

const MAX_STEPS = 200;
const MAX_CHARACTERS = 32_000_000;

/** A history as it was at one time. */
export interface Mark {
  readonly steps: readonly { step: Program; size: number }[];
  readonly at: number;
}

export class History {
  #steps: Mark["steps"] = [];
  #at = -1;

  get mark(): Mark {
    return { steps: this.#steps, at: this.#at };
  }

  restore({ steps, at }: Mark): void {
    this.#steps = steps;
    this.#at = at;
  }

  /** The step `by` away from the current one. */
  peek(by: -1 | 1): Program | undefined {
    return this.#steps[this.#at + by]?.step;
  }

  move(by: -1 | 1): void {
    this.#at += by;
  }

  /** Drops what could be redone, unless the source is the one that is there already. */
  push(step: Program): void {
    const { source } = step;
    const last = this.#steps[this.#at]?.step.source;
    if (last !== undefined && isSameSource(source, last)) return;
    const size = (typeof source === "string" ? [source] : Object.values(source.files)).reduce(
      // Bytes are the same in every step.
      (sum, text) => sum + (typeof text === "string" ? text.length : 0),
      0,
    );
    const steps = [...this.#steps.slice(0, this.#at + 1), { step, size }].slice(-MAX_STEPS);
    let total = steps.reduce((sum, each) => sum + each.size, 0);
    while (total > MAX_CHARACTERS && steps.length > 2) total -= steps.shift()!.size;
    this.#steps = steps;
    this.#at = steps.length - 1;
  }
}
