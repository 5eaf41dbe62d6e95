// The builds of one sandbox. The wasm holds what each file gave, so that only a changed text is read again.
import { checkSource, sortProfiles, takesPages } from "./check.js";
import { type Answer, applyEdit, type Edit, type EditResult } from "./edit.js";
import { NeedsWhole, toJson, Trap } from "./engine.js";
import type { Diagnostic, Source } from "./generated.js";
import type { Linker } from "./linker.js";
import { diagnosticOf, type InputFile, type Reading, textsOf } from "./run.js";
import type { TransformProfile, TransformProfiles } from "./types.js";
import type { Update } from "./update.js";

export interface UpdateRequest {
  /** The number of the new build. */
  id: number;
  /** The live build that the answer is relative to. */
  base?: number | undefined;
  source: Source;
  filename?: string | undefined;
  /** The entry is only the start of a text. */
  partial?: boolean | undefined;
  /** The profile's modules that the frame already has. */
  known?: string[] | undefined;
}

export interface GraphEditRequest {
  /** The live build to edit. */
  base: number;
  site: number;
  count: number;
  edit: Edit;
  /** What the screen shows, as Rust's `Sight`. With it, the edit may lead away from the site. */
  sight?: object | undefined;
}

/** `yields` is set if the same change would hold where the site's component is used. */
export type GraphEditResult = EditResult & { yields?: boolean };

/** All that it takes to make a build again, once the wasm has lost it. */
interface Build {
  /** What the wasm knows it by. */
  handle: number;
  /** The engine's generation when the wasm was given it. */
  generation?: number;
  profile: TransformProfile | undefined;
  files: Map<string, InputFile>;
  isLone: boolean;
  entry: string | undefined;
  partial: boolean | undefined;
  /** As it was handed in. */
  source: Source;
}

/** The graphs of all sandboxes share one wasm. */
let lastHandle = 0;

export class Graph {
  readonly #linker: Linker;
  readonly #profiles: TransformProfiles | undefined;
  /** Null for a source of which no file was read. */
  readonly #builds = new Map<number, Build | null>();
  /** What the last edit made, for the update that shows it. */
  #edited: Build | undefined;

  constructor(linker: Linker, profiles: TransformProfiles | undefined) {
    this.#linker = linker;
    this.#profiles = profiles;
  }

  /** Makes the build `id`. It never changes, and lives until it is released. */
  update({ id, base: baseId, source, filename, partial, known }: UpdateRequest): Update {
    checkSource(source);
    const before = baseId === undefined ? null : this.#live(baseId);
    const reading = this.#linker.runner.choose(source, filename, this.#profiles);
    const { profile, language, filename: name } = reading;
    const base = before?.profile === profile ? before : null;
    const about = { profile: profile?.name ?? null, language };
    this.#linker.links++;
    let [build, update]: [Build | null, Update?] = [null];
    try {
      const next = this.#read(source, reading, partial, base);
      // A page may be about to get a new frame, which knows nothing.
      const [json, ...texts] = this.#exchange("update", base, next, takesPages(profile) ? {} : { known });
      update = { ...(JSON.parse(json!) as Update), ...about };
      // What is too long to escape follows the JSON.
      let at = 0;
      for (const file of update.files) {
        if (typeof file === "number") continue;
        [file.module.code, file.module.map, file.sites] = [texts[at++]!, texts[at++]!, texts[at++]!];
      }
      if (!partial) update.diagnostics.push(...this.#linker.runner.warnings(next.files.values()));
      // The wasm keeps no text of a source that it refuses as a whole.
      if (update.files.length) build = next;
      else this.#drop(next);
    } catch (error) {
      update = { ...failure(diagnosticOf(error, source, name)), ...about };
    }
    this.release(id);
    this.#builds.set(id, build);
    this.#holdEdited(undefined);
    return update;
  }

  /** As `Transformer.applyEdit`, on a build. */
  edit({ base: id, site, count, edit, sight }: GraphEditRequest): GraphEditResult {
    const base = this.#live(id);
    if (!base) throw new TypeError(`The build ${id} has failed, and cannot be edited.`);
    const [name] = base.files.keys();
    const { source } = base;
    const handle = ++lastHandle;
    const { generation } = this.#linker.engine;
    let yields = false;
    const result = applyEdit({ source, filename: name, site, count, edit }, (at, many, { plain, wish }) => {
      const [call, ...change] = sight || !plain ? (["follow", wish, sight] as const) : (["edit", plain] as const);
      const answer = this.#ask<Answer>(call, base, [handle, at, many, ...change]);
      yields = "Ok" in answer && answer.Ok.yields;
      return answer;
    });
    if (!result.ok) return result;
    const edited = new Map(base.files);
    for (const [path, text] of textsOf(result.source, name!, takesPages(base.profile))) {
      if (text !== base.files.get(path)!.text) edited.set(path, { name: path, text, code: text });
    }
    this.#holdEdited({ ...base, handle, generation, files: edited, source: result.source });
    return yields ? { ...result, yields } : result;
  }

  /** The marks of some sites of a build, and the site that each list of `marks` speaks for. */
  anchors(id: number, sites: number[], marks: number[][]): [marks: (number[] | null)[], sites: (number | null)[]] {
    const base = this.#live(id);
    return base ? this.#ask("anchors", base, [sites, marks]) : [sites.map(() => null), marks.map(() => null)];
  }

  /** The library that the profile for pages has for an address, as `HostQuestions.address` gives it. */
  libraryAt(address: string, as: "script" | "style"): string | null {
    const { engine, runner } = this.#linker;
    return engine.call("libraryAt", [runner.numberOf(sortProfiles(this.#profiles).pages), as], address);
  }

  release(id: number): void {
    this.#drop(this.#builds.get(id));
    this.#builds.delete(id);
  }

  /** Releases every build. The wasm outlives a sandbox, so one that closes has to call this. */
  releaseAll(): void {
    for (const id of this.#builds.keys()) this.release(id);
    this.#holdEdited(undefined);
  }

  #live(id: number): Build | null {
    const build = this.#builds.get(id);
    if (build === undefined) throw new TypeError(`There is no build ${id}: it was never made, or has been released.`);
    return build;
  }

  #read(source: Source, { profile, filename }: Reading, partial: boolean | undefined, base: Build | null): Build {
    // This checks the profile, before its transform is called.
    this.#linker.runner.numberOf(profile);
    const earlier = [base, ...this.#builds.values()].filter((build) => build?.profile === profile);
    const files = this.#linker.runner.read(source, filename, { profile, partial }, (name, text) =>
      earlier.find((build) => build?.files.get(name)?.text === text)?.files.get(name),
    );
    const isLone = typeof source === "string";
    const entry = isLone ? undefined : source.entry;
    const named = new Map(files.map((file) => [file.name, file]));
    return { handle: ++lastHandle, profile, files: named, isLone, entry, partial, source };
  }

  #ask<T>(call: string, base: Build, question: unknown): T {
    return JSON.parse(this.#exchange(call, base, undefined, { question: toJson(question) })[0]!) as T;
  }

  /** One call, so that the instance cannot change between the base's return and its use. */
  #exchange(call: string, base: Build | null, next: Build | undefined, more: object): string[] {
    const { engine, runner } = this.#linker;
    const profile = runner.numberOf((next ?? base)!.profile);
    const { generation } = engine;
    const held = [base, this.#edited, ...this.#builds.values()].filter(
      (it) => it?.generation === generation,
    ) as Build[];
    const missing = [base, next].filter((it) => it && it.generation !== generation) as Build[];

    // A text is that of a build which the wasm holds; or else the call's own, which needs no escapes; or else JSON.
    let own: string | undefined;
    const describe = ({ name, code }: InputFile) => {
      const holder = held.find((build) => build.files.get(name)?.code === code);
      if (holder || own !== undefined) return [name, holder?.handle, holder ? null : code];
      own = code;
      return [name, null, null];
    };
    const builds = missing.map((build) => {
      const { handle, isLone, entry, partial } = build;
      const files = [...build.files.values()];
      const rewritten = files.some(({ isRewritten }) => isRewritten);
      const request = { handle, isLone, entry, partial, rewritten, files: files.map(describe) };
      held.push(build);
      return request;
    });
    const texts = engine.exchange(call, { profile, base: base?.handle, builds, ...more }, own ?? "");
    for (const build of missing) build.generation = generation;
    return texts;
  }

  #holdEdited(build: Build | undefined): void {
    this.#drop(this.#edited);
    this.#edited = build;
  }

  #drop(build: Build | null | undefined): void {
    const { engine } = this.#linker;
    try {
      if (build?.generation === engine.generation) engine.call("release", build.handle);
    } catch (error) {
      // A trap releases everything.
      if (!(error instanceof Trap || error instanceof NeedsWhole)) throw error;
    }
  }
}

function failure(diagnostic: Diagnostic): Omit<Update, "profile" | "language"> {
  const nothing = { libraries: [], provided: {}, mounts: null, files: [], continued: [], components: {}, guesses: [] };
  return { ok: false, runs: false, diagnostics: [diagnostic], filenames: [diagnostic.file], parsed: 0, ...nothing };
}
