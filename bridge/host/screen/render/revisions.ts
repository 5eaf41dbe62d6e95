// The host's record of what the frame is running.
import type { Shown } from "../../../protocol/render.js";
import type { Calls } from "../calls/calls.js";
import type { Build } from "../compiler/build.js";

export interface Revision {
  id: number;
  build: Build;
  /** The id of the earliest revision whose code may go on in it. */
  since: number;
  /** The whole revision whose place it took, and whether that was still waiting for its first data. */
  replaced?: { id: number; wasLoading: boolean } | undefined;
  /** Whether its screen has thrown while rendering. */
  hasCrashed?: boolean;
}

export class Revisions {
  /** The last whole revision that reached the screen. */
  current?: Revision | undefined;
  /** The prefix that a stream has drawn over it. */
  draft?: Revision | undefined;
  /** From the first call on. */
  calls?: Calls;

  readonly #open = new Map<unknown, Revision>();
  readonly #onEnded: () => void;
  #lastId = 0;

  /** `onEnded` is called whenever revisions may have ended. */
  constructor(onEnded: () => void) {
    this.#onEnded = onEnded;
  }

  /** Those that have not ended: `current`, `draft`, and one that is on its way to the screen. */
  get all(): Revision[] {
    return [...this.#open.values()];
  }

  /** Whether the frame has been given code that is not yet the current revision. */
  get isChanging(): boolean {
    return this.#open.size > (this.current ? 1 : 0);
  }

  get(id: unknown): Revision | undefined {
    return this.#open.get(id);
  }

  /** The revision that answers for the code of this one, which an edit may have kept. */
  heirOf(id: unknown): Revision | undefined {
    const { current } = this;
    const goesOn = current && typeof id === "number" && current.since <= id && id < current.id;
    return goesOn ? current : this.get(id);
  }

  /** The revision that a next one replaces. A stream's first draft replaces none. */
  baseFor(isPartial: boolean | undefined): Revision | undefined {
    return this.draft ?? (isPartial ? undefined : this.current);
  }

  /** A revision that is about to be sent. It lasts until the next `sweep`, unless it is `shown`. */
  begin(build: Build): Revision {
    const revision = { id: ++this.#lastId, since: this.#lastId, build };
    this.#open.set(revision.id, revision);
    return revision;
  }

  shown(revision: Revision, { wasLoading, continues }: Shown): void {
    const { partial } = revision.build.program;
    revision.replaced = this.current && { id: this.current.id, wasLoading };
    if (continues && this.current) revision.since = this.current.since;
    if (!partial) this.current = revision;
    this.draft = partial ? revision : undefined;
  }

  /** Forgets the draft, or with `all` everything. */
  drop(all?: boolean): void {
    this.draft = undefined;
    if (all) this.current = undefined;
    this.sweep();
  }

  /** Ends every revision that is not on the screen. */
  sweep(): void {
    for (const [id, revision] of this.#open) {
      if (revision !== this.current && revision !== this.draft) this.#open.delete(id);
    }
    this.calls?.abort(({ revision }) => !this.heirOf(revision));
    this.#onEnded();
  }
}
