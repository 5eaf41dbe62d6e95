// The two times that a source runs again with no call from the host: it reloads itself, or other code hangs its frame.
import type { Program } from "../../../../wasm/js/index.js";
import type { FaultKind } from "../../../protocol/guest.js";
import { ignore } from "../../tasks.js";
import type { Build } from "../compiler/build.js";
import { Rate } from "../link/rate.js";
import type { Revisions } from "./revisions.js";
import type { Turns } from "./turns.js";

interface Screen {
  revisions: Revisions;
  turns: Turns;
  showAfresh(input: Program | Build, signal: AbortSignal): Promise<unknown>;
  report(kind: FaultKind, message: string): void;
}

/** More reloads than a person asks for, and few enough that a screen which reloads as it starts soon comes to rest. */
const RELOADS = { most: 10, perSecond: 0.5 };
/** A screen that may itself be the one that hangs must not keep the page's other screens down. */
const RESTORES = { most: 2, perSecond: 1 / 300 };

/** The page's sandboxes. */
const everyone = new Set<Reruns>();

export class Reruns {
  readonly #screen: Screen;
  readonly #reloads = new Rate(RELOADS.perSecond, RELOADS.most);
  readonly #restores = new Rate(RESTORES.perSecond, RESTORES.most);

  constructor(screen: Screen) {
    this.#screen = screen;
    everyone.add(this);
  }

  end(): void {
    everyone.delete(this);
  }

  /** Runs a revision's source again, unless another has taken its place by then. */
  reload(revision: unknown): void {
    const { revisions, turns, report } = this.#screen;
    const again = async (signal: AbortSignal) => {
      const { current } = revisions;
      if (!current || current.id !== revision) return;
      if (this.#reloads.allows()) await this.#run(current.build, signal);
      else report("blocked", "The screen keeps reloading itself, so this reload was ignored.");
    };
    turns.queue(again).catch(ignore);
  }

  /** Call it when the frame has hung, before its revisions are dropped. The screen comes back unless it is the cause. */
  restore(): void {
    const { revisions, turns } = this.#screen;
    const { current, isChanging } = revisions;
    if (!current || !(isChanging || (everyone.size > 1 && this.#restores.allows()))) return;
    const { build } = current;
    // A result that was linked here leaves out the modules that the old frame already had.
    turns.queue((signal) => this.#run(build.isStored ? build : build.program, signal)).catch(ignore);
  }

  async #run(input: Program | Build, signal: AbortSignal): Promise<void> {
    const { showAfresh, report } = this.#screen;
    await showAfresh(input, signal).catch((error: Error) => {
      if (!signal.aborted) report("error", `The screen could not start again: ${error.message}`);
    });
  }
}
