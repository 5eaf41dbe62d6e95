// The top-level values of one run of a module. A statement whose hash the run before had is skipped, and its names
// get the values that they had. transform/src/emit/values.rs shows the code that calls this.
import type { Part } from "../../../protocol/render.js";
import { claimChanges } from "../ownership/claims.js";
import { type PageState, savePage } from "../ownership/page.js";
import type { Lineage } from "./revision.js";

type Named = Record<string, unknown>;

export class TopLevel {
  /** Members of `$viv`. */
  readonly helpers: object;
  /** Whether code that may write to something that any component reads has come, gone or changed. */
  readonly hasOtherEffects: boolean;
  /** This run and the earlier ones of its file whose code something still holds. */
  #runs: Set<WeakRef<TopLevel>> | undefined;
  readonly #values: Named = Object.create(null);
  /** The accessors of the variables that are assigned to. */
  #shared: object = Object.create(null);
  readonly #keptNames = new Set<string>();
  readonly #parts: Part[];
  readonly #lineage: Lineage;
  #follow?: (values: Named) => void;
  /** The statement that is running, and the page from before it. */
  #running: [hash: string, page: PageState] | undefined;

  /** `earlier` is a run of the same file that has come to its end. */
  constructor(parts: Part[], lineage: Lineage, earlier: TopLevel | undefined) {
    this.#parts = parts;
    this.#lineage = lineage;
    const known = new Set(earlier && earlier.#parts.map(({ hash }) => hash));
    const isKept = parts.map(({ hash }) => known.has(hash));
    for (const name of parts.flatMap(({ names }, at) => (isKept[at] && names) || [])) {
      this.#keptNames.add(name);
      this.#take(name, earlier!);
    }
    this.hasOtherEffects = effectsIn(parts) !== effectsIn(earlier ? earlier.#parts : []);
    this.helpers = this.#helpersFor(isKept);
  }

  /** The value of a declaration that is not run again. */
  kept(name: string): { value: unknown } | undefined {
    return this.#keptNames.has(name) ? { value: this.#values[name] } : undefined;
  }

  /** Call it when the module's body has ended. */
  finish(): void {
    this.#start(undefined);
  }

  /**
   * Call it once the revision of `earlier` has been replaced. The names in earlier runs that have new values now get
   * those: code that is kept reads none of them, and would otherwise keep a chain of all past values alive.
   */
  succeed(earlier: TopLevel): void {
    const runs = (this.#runs = earlier.#runs ?? new Set());
    const held = new WeakRef(earlier);
    collected.register(earlier, [runs.add(held), held]);
    const getterOf = (run: TopLevel, name: string) => Object.getOwnPropertyDescriptor(run.#shared, name)?.get;
    const changed = this.#parts
      .flatMap(({ names }) => names ?? [])
      .filter(
        (name) =>
          !Object.is(this.#values[name], earlier.#values[name]) || getterOf(this, name) !== getterOf(earlier, name),
      );
    for (const each of changed.length ? runs : []) {
      const run = each.deref();
      if (!run) continue;
      for (const name of changed) if (name in run.#values || name in run.#shared) run.#take(name, this);
      run.#follow?.(run.#values);
    }
  }

  #take(name: string, other: TopLevel): void {
    this.#values[name] = other.#values[name];
    const accessors = Object.getOwnPropertyDescriptor(other.#shared, name);
    if (accessors) Object.defineProperty(this.#shared, name, accessors);
  }

  /** These must not close over the constructor's `earlier`. */
  #helpersFor(isKept: boolean[]): object {
    return {
      values: this.#values,
      runs: (statement: number) => {
        if (!isKept[statement]) this.#start(this.#parts[statement]?.hash);
        return !isKept[statement];
      },
      made: (values: Named) => {
        for (const name of Object.keys(values)) if (!this.#keptNames.has(name)) this.#values[name] = values[name];
      },
      share: (own: object) => {
        Object.defineProperties(own, Object.getOwnPropertyDescriptors(this.#shared));
        return (this.#shared = Object.setPrototypeOf(own, null) as object);
      },
      follow: (follow: (values: Named) => void) => (this.#follow = follow),
    };
  }

  #start(hash: string | undefined): void {
    const page = this.#running && claimChanges(this.#lineage, ...this.#running);
    this.#running = hash ? [hash, page ?? savePage()] : undefined;
  }
}

const effectsIn = (parts: Part[]) =>
  parts.flatMap(({ names, hash, effects }) => (names?.length === 0 ? hash : (effects ?? []))).join();

const collected = new FinalizationRegistry<[Set<WeakRef<TopLevel>>, WeakRef<TopLevel>]>(([runs, held]) =>
  runs.delete(held),
);
