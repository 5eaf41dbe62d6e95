// One run of one source, and everything that ends when it is replaced.
import type { Api } from "../../../protocol/calls.js";
import type { RenderRequest } from "../../../protocol/render.js";
import type { RevisionView } from "../../../protocol/renderer.js";
import { absent } from "../stream/absent.js";
import type { Files } from "./files.js";

/** What the rest of the frame does for a revision. */
interface Services {
  createApi(revision: Revision): Api;
  report(thrown: unknown, revision: Revision): void;
}

export class Revision implements RevisionView {
  readonly id: number;
  readonly api: Api;
  readonly partial: boolean;
  readonly mounts: boolean;
  /** Whether it starts from nothing, as a newly opened page does. */
  readonly isFresh: boolean;
  readonly source: Files;
  /** Those of the watched words that any of its files names. */
  readonly mentions = new Set<string>();
  readonly guessedKeys: Map<number, number | undefined>;
  readonly renamed: Record<string, string>;
  readonly absent = absent;
  phase: RevisionView["phase"] = "loading";
  wasShown = false;
  /** Its CSS files. */
  readonly styles: HTMLStyleElement[] = [];
  /** How often its code has had to be stopped. */
  runaways = 0;
  /** Once set, none of the revision's code runs any more. */
  runaway?: Error;
  /** Whether its successor took over its components' state, and so may hold what it made. */
  isInherited = false;

  readonly #services: Services;
  readonly #cleanups = new Set<() => void>();
  /** Rejects if the revision fails while it is loading. */
  readonly #failure: Promise<never>;
  #reject!: (thrown: unknown) => void;

  constructor(request: RenderRequest, source: Files, base: Files | undefined, services: Services) {
    this.id = request.revision;
    this.partial = request.stream === "partial";
    this.mounts = request.mounts === true;
    this.isFresh = request.fresh || !base;
    this.source = source;
    for (const { mentions } of source.list) for (const word of mentions) this.mentions.add(word);
    this.guessedKeys = new Map(request.guesses.map(([site, old]) => [source.keyOf(site)!, base?.keyOf(old)]));
    this.renamed = request.renamed;
    this.#failure = new Promise((_, reject) => (this.#reject = reject));
    this.#failure.catch(() => {});
    this.#services = services;
    this.api = services.createApi(this);
  }

  get files(): RevisionView["files"] {
    return this.source.list;
  }

  /** Returns a function that takes the cleanup back. */
  defer(cleanup: () => void): () => void {
    if (this.phase === "closed") cleanup();
    else this.#cleanups.add(cleanup);
    return () => this.#cleanups.delete(cleanup);
  }

  fail(thrown: unknown): void {
    if (this.phase === "loading") this.#reject(thrown);
    else if (this.phase === "live") this.#services.report(thrown, this);
  }

  /** Waits for a step of its loading. */
  unlessFailed<T>(step: T): Promise<Awaited<T>> {
    return Promise.race([this.#failure, step]);
  }

  close(): void {
    if (this.phase === "closed") return;
    this.phase = "closed";
    // While it is pending, whatever raced against it stays alive, and with that the revision before.
    this.#reject(undefined);
    for (const cleanup of this.#cleanups) {
      try {
        cleanup();
      } catch {
        // Generated code may have undone it already.
      }
    }
    this.#cleanups.clear();
  }
}
