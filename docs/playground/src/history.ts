// The texts that have rendered, for Undo and Redo. A sandbox has a history of its own, but this one outlasts the
// sandbox, takes an edit to several elements as one step, and knows of text that never rendered.
import { type Files, isSame } from "./workspace.js";

const MAX_STEPS = 200;

export class History {
  #steps: Files[];
  #at = 0;
  /** Text that did not render, and that Undo has taken out of the editor. Redo brings it back. */
  #setAside: Files | undefined;

  constructor(first: Files) {
    this.#steps = [first];
  }

  /** The last text that rendered. */
  get good(): Files {
    return this.#steps[this.#at]!;
  }

  push(files: Files): void {
    if (isSame(files, this.good)) return;
    this.#steps = [...this.#steps.slice(0, this.#at + 1), files].slice(-MAX_STEPS);
    this.#at = this.#steps.length - 1;
    this.#setAside = undefined;
  }

  /** The last good text has crashed after all, and the screen has gone back to `files`. */
  rollBack(files: Files): void {
    const at = this.#steps.findLastIndex((step, index) => index < this.#at && isSame(step, files));
    if (at >= 0) this.#steps.length = (this.#at = at) + 1;
    // It was an Undo that crashed, and Redo is the way back.
    else if (isSame(this.#steps[this.#at + 1] ?? {}, files)) this.#at++;
    else this.push(files);
  }

  /** Each of these takes the text that is in the editor. */
  canUndo(typed: Files): boolean {
    return this.#at > 0 || !isSame(typed, this.good);
  }

  canRedo(typed: Files): boolean {
    return isSame(typed, this.good) && (this.#at < this.#steps.length - 1 || !!this.#setAside);
  }

  undo(typed: Files): Files {
    if (isSame(typed, this.good)) this.#at--;
    else {
      this.#steps.length = this.#at + 1;
      this.#setAside = typed;
    }
    return this.good;
  }

  redo(): Files {
    if (this.#at < this.#steps.length - 1) return this.#steps[++this.#at]!;
    const files = this.#setAside!;
    this.#setAside = undefined;
    return files;
  }
}
