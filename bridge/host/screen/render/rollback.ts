// A revision can reach the screen and crash later, as when its data arrives. The source before it then comes back.
import type { Program } from "../../../../wasm/js/index.js";
import { type Build, isSameSource } from "../compiler/build.js";
import type { History, Mark } from "../edit/history.js";
import type { Manner } from "./pipeline.js";
import type { Revision, Revisions } from "./revisions.js";
import type { Turns } from "./turns.js";

interface Screen {
  revisions: Revisions;
  turns: Turns;
  history: History;
  show(input: Program | Build, manner: Manner, signal: AbortSignal): Promise<unknown>;
}

/** A source to go back to. */
interface Fallback {
  input: Program | Build;
  /** The history as it was while that source showed. */
  mark: Mark;
  /** Whether it was replaced before its data had come, and so may have the same mistake. */
  wasLoading: boolean;
  /** Where such a source goes back to in turn. That one has no `next`, so one edit rolls back twice at most. */
  next?: Fallback | undefined;
}

export class Rollback {
  readonly #screen: Screen;
  #shown: { revision: Revision; mark: Mark; fallback: Fallback | undefined } | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** Call it when a revision has become the current one, and the history has taken that in. */
  note(): void {
    const { revisions, history } = this.#screen;
    const { current } = revisions;
    this.#shown = current && { revision: current, mark: history.mark, fallback: this.#fallbackOf(current) };
  }

  /** Whether other work is under way, for which a rollback would have to wait. */
  isOvertaken(crashed: Revision): boolean {
    return this.#shown?.revision === crashed && this.#screen.turns.isBusy;
  }

  /** Resolves to whether an earlier source has taken the place of `crashed`. */
  async recover(crashed: Revision): Promise<boolean> {
    const { revisions, turns, history, show } = this.#screen;
    const goBack = async (signal: AbortSignal) => {
      const shown = this.#shown;
      if (revisions.current !== crashed || shown?.revision !== crashed || !shown.fallback) return false;
      const { input, mark, wasLoading, next } = shown.fallback;
      await show(input, { rollsBack: { wasLoading } }, signal).catch((error: unknown) => {
        // The earlier source is no better.
        if (!signal.aborted) shown.fallback = undefined;
        throw error;
      });
      history.restore(mark);
      this.#shown = { revision: revisions.current!, mark, fallback: next };
      return true;
    };
    return turns.queue(goBack).catch(() => false);
  }

  #fallbackOf({ build, replaced }: Revision): Fallback | undefined {
    if (!replaced || replaced.id !== this.#shown?.revision.id) return undefined;
    const { revision, mark, fallback } = this.#shown;
    const { wasLoading } = replaced;
    const old = revision.build;
    if (revision.hasCrashed) return fallback;
    if (isSameSource(old.program.source, build.program.source)) return wasLoading ? fallback : undefined;
    const next = wasLoading ? (fallback?.next ?? fallback) : undefined;
    // A stored result comes back without the wasm.
    return { input: old.isStored ? old : old.program, mark, wasLoading, next };
  }
}
