// What generated code starts lasts for as long as the source has the code that started it.
import type { Part } from "../../../protocol/render.js";
import type { Revision } from "../render/revision.js";

/** One mounted effect. */
export interface Effect {
  readonly id: number;
  readonly hasEnded: boolean;
  /** Those of its owners that have something to stop. */
  readonly owners: Set<Owner>;
}

const collected = new FinalizationRegistry<() => void>((takeBack) => takeBack());

/** The code that has started something: the parts that were on the stack, and the effect that was running. */
export class Owner {
  /** The revision that was at work. With no parts and no activity, the owner ends with it. */
  readonly revision: Revision;
  readonly parts: readonly Part[];
  readonly activity: Effect | undefined;
  hasEnded = false;
  readonly #cleanups = new Set<() => void>();

  constructor(revision: Revision, parts: readonly Part[] = [], activity?: Effect) {
    this.revision = revision;
    this.parts = parts;
    this.activity = activity;
  }

  get partial(): boolean {
    return this.revision.partial;
  }

  /** Equal for owners that end together. */
  get key(): string {
    return [this.revision.id, this.activity?.id, ...this.parts.map(({ hash }) => hash)].join();
  }

  /** Whether state that an edit has kept may still hold what it made. */
  get isInherited(): boolean {
    return this.revision.isInherited || (this.revision.wasShown && !!this.revision.lineage.shown && !this.#isTopLevel);
  }

  get #isTopLevel(): boolean {
    return !this.activity && this.parts.length > 0 && this.parts.every(({ names }) => names);
  }

  /** Returns a function that takes the cleanup back. */
  defer(cleanup: () => void): () => void {
    const { owners, open } = this.revision.lineage;
    if (this.hasEnded || this.activity?.hasEnded || !open.some((revision) => this.livesIn(revision))) {
      cleanup();
      return () => {};
    }
    this.#cleanups.add(cleanup);
    for (const each of [owners, this.activity?.owners]) each?.add(this);
    return () => {
      if (this.#cleanups.delete(cleanup) && !this.#cleanups.size) this.#retire();
    };
  }

  /** As `defer`, but it does not keep `object` alive, and is forgotten with it. `cleanup` must not refer to the object. */
  deferFor<T extends object>(object: T, cleanup: (object: T) => void): () => void {
    const takeBack = this.defer(weakly(object, cleanup));
    collected.register(object, takeBack, takeBack);
    return () => {
      collected.unregister(takeBack);
      takeBack();
    };
  }

  /** Whether `revision` has its code. */
  livesIn(revision: Revision): boolean {
    if (revision === this.revision) return true;
    const isKnown = this.parts.length > 0 || !!this.activity;
    return isKnown && revision.lineage === this.revision.lineage && this.parts.every(({ hash }) => revision.has(hash));
  }

  /** Whether it goes on now that a revision of its lineage has closed. */
  outlives(closed: Revision): boolean {
    if (!closed.wasShown) return this.revision !== closed && closed.lineage.open.length > 0;
    // If the whole screen has started anew, nothing is left for a handler's timer to act on.
    if (!closed.isInherited && this.revision.id <= closed.id && !this.#isTopLevel) return false;
    return closed.lineage.open.some((revision) => revision.id > closed.id && this.#fits(revision));
  }

  /** Its own revision may lack a part, which the one before was still running. */
  #fits(revision: Revision): boolean {
    return this.livesIn(revision) && this.parts.every(({ hash }) => revision.has(hash));
  }

  end(): void {
    this.hasEnded = true;
    this.#retire();
    for (const cleanup of this.#cleanups) {
      try {
        cleanup();
      } catch {
        // Generated code may have undone it already.
      }
    }
    this.#cleanups.clear();
  }

  #retire(): void {
    for (const each of [this.revision.lineage.owners, this.activity?.owners]) each?.delete(this);
  }
}

function weakly<T extends object>(object: T, use: (object: T) => void): () => void {
  const held = new WeakRef(object);
  return () => {
    const alive = held.deref();
    if (alive) use(alive);
  };
}

const wholes = new WeakMap<Revision, Owner>();

/** The owner of what ends with a revision, whatever an edit keeps. */
export function ownerOf(revision: Revision): Owner {
  if (!wholes.has(revision)) wholes.set(revision, new Owner(revision));
  return wholes.get(revision)!;
}
