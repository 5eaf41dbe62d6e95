// One run of one source, and the line of runs whose values it takes over.
import type { Api } from "../../../protocol/calls.js";
import type { RenderRequest } from "../../../protocol/render.js";
import type { Activity, LineageView, RevisionView } from "../../../protocol/renderer.js";
import { absent } from "../stream/absent.js";
import type { Code } from "./code.js";
import type { Files, SourceFile } from "./files.js";

/** What the rest of the frame does for a revision. */
interface Services {
  createApi(lineage: Lineage): Api;
  createActivity(lineage: Lineage): Activity;
  report(thrown: unknown, revision: Revision, isCrash?: boolean): void;
}

export class Revision implements RevisionView {
  id: number;
  readonly lineage: Lineage;
  /** Whether an edit can keep what it has made. That takes the hashes of a whole component's code. */
  readonly keepsValues: boolean;
  readonly partial: boolean;
  readonly mounts: boolean;
  /** Whether it starts from nothing, as a newly opened page does. */
  readonly isFresh: boolean;
  source: Files;
  /** Those of the watched words that any of its files names. */
  readonly mentions = new Set<string>();
  readonly guessedKeys: Map<number, number | undefined>;
  readonly renamed: Record<string, string>;
  readonly absent = absent;
  phase: RevisionView["phase"] = "loading";
  wasShown = false;
  reachesAll: boolean;
  /** Whether its code has run since the frame last yielded. */
  isRunning = false;
  /** Its CSS files. */
  readonly styles: HTMLStyleElement[] = [];
  /** How often its code has had to be stopped. */
  runaways = 0;
  /** What its project's `main` threw, if its component is shown instead. */
  fellBack?: { thrown: unknown };
  /** The route that the host has asked it to open. */
  readonly path: string | undefined;
  /** Once set, none of the revision's code runs any more. */
  runaway?: Error;
  /** Whether its successor took over its components' state, and so may hold what it made. */
  isInherited = false;

  readonly #services: Services;
  readonly #cleanups = new Set<() => void>();
  /** Rejects if the revision fails while it is loading. */
  readonly #failure: Promise<never>;
  #reject!: (thrown: unknown) => void;

  /** `inherited` is its base, if it takes over that one's components. */
  constructor(
    request: RenderRequest,
    source: Files,
    base: Files | undefined,
    inherited: Revision | undefined,
    services: Services,
  ) {
    this.id = request.revision;
    this.partial = request.stream === "partial";
    this.mounts = request.mounts === true;
    this.isFresh = request.fresh || !base;
    this.source = source;
    this.path = request.path;
    for (const { mentions } of source.list) for (const word of mentions) this.mentions.add(word);
    this.guessedKeys = new Map(request.guesses.map(([site, old]) => [source.keyOf(site)!, base?.keyOf(old)]));
    for (const [key, matched] of source.overruled) this.guessedKeys.set(key, matched);
    this.renamed = request.renamed;
    this.#failure = new Promise((_, reject) => (this.#reject = reject));
    this.#failure.catch(() => {});
    this.#services = services;
    this.keepsValues = !this.mounts && source.list.some(({ code }) => code.parts.length);
    // A source that has no code in common with the one before is another program.
    const isShared = ({ code }: SourceFile) => code.parts.some(({ hash }) => inherited!.has(hash));
    const goesOn = this.keepsValues && inherited?.keepsValues && source.list.some(isShared);
    this.lineage = goesOn ? inherited.lineage : new Lineage(services);
    this.lineage.join(this);
    this.reachesAll = this.lineage.readsHost;
  }

  /** The revision for which its code runs now. An edit may have kept that code. */
  get atWork(): Revision {
    return this.phase === "loading" ? this : this.lineage.current;
  }

  /** A page's run goes on under the number and the text of an edit that is patched into it. */
  continueAs(id: number, source: Files): void {
    Object.assign(this, { id, source });
    for (const { code } of source.list) this.lineage.codes.add(code);
  }

  /** Whether its source has a part with this hash. */
  has(hash: string): boolean {
    return this.source.indexOfPart(hash) >= 0;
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

  crash(thrown: unknown): void {
    if (this.phase === "live") this.#services.report(thrown, this, true);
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
    this.lineage.leave(this);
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

/** Code that an edit keeps goes on running after the revision that loaded it has closed, so it answers to its lineage. */
export class Lineage implements LineageView {
  /** Oldest first. There are two while one replaces the other. */
  readonly open: Revision[] = [];
  /** The code of all its revisions. */
  readonly codes = new WeakSet<Code>();
  /** Those that have something to stop. */
  readonly owners = new Set<{ outlives(closed: Revision): boolean; end(): void }>();
  readonly api: Api;
  readonly activity: () => Activity;
  /** Whether its code has read something of `api` that may be another for the next revision. */
  readsHost = false;
  #last!: Revision;

  constructor({ createApi, createActivity }: Services) {
    this.api = createApi(this);
    this.activity = () => createActivity(this);
  }

  /** The newest of its open revisions that has reached the screen. */
  get shown(): Revision | undefined {
    return this.open.findLast(({ wasShown }) => wasShown);
  }

  get current(): Revision {
    const newest = this.open.at(-1) ?? this.#last;
    // A person's event is for the screen that they see.
    return newest.isRunning && !(self.event instanceof UIEvent) ? newest : (this.shown ?? newest);
  }

  join(revision: Revision): void {
    this.open.push(revision);
    for (const { code } of revision.source.list) this.codes.add(code);
  }

  /** Stops all that the revisions which stay open have no code for. */
  leave(revision: Revision): void {
    this.open.splice(this.open.indexOf(revision), 1);
    this.#last = this.open.at(-1) ?? revision;
    for (const owner of this.owners) if (!owner.outlives(revision)) owner.end();
  }
}
