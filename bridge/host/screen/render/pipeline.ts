// The way from a program to the screen: compile it, load its libraries, send what has changed.
import type { Import, Program } from "../../../../wasm/js/index.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { RenderRequest } from "../../../protocol/render.js";
import { ignore, unlessAborted } from "../../tasks.js";
import { type Build, codeFault, type Compiled, isSameSource } from "../compiler/build.js";
import { bareDiagnostic } from "../faults/bare.js";
import { warnOfDropped, warnOfMisfit } from "../faults/dropped.js";
import { diagnoseFault } from "../faults/trace.js";
import { sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import type { RenderResult } from "../types.js";
import { deliver } from "./deliver.js";
import { filesToSend } from "./files.js";

/** How long a first transform lets a slow frame go ahead of it. */
const LAUNCH_MS = 50;

/** How a revision stands to the one before it. */
export type Manner = Partial<Pick<RenderRequest, "fresh" | "rollsBack">>;

export class Pipeline {
  readonly #parts: Parts;
  readonly #equip: () => Promise<void>;

  /** `equip` gives the frame whatever else a render has to wait for. */
  constructor(parts: Parts, equip: () => Promise<void>) {
    this.#parts = parts;
    this.#equip = equip;
  }

  async compile(program: Program, signal: AbortSignal): Promise<Compiled> {
    const { compiler, revisions } = this.#parts;
    if (!compiler.isStarted) await unlessAborted(this.#start(), signal);
    const base = revisions.baseFor(program.partial)?.build;
    return unlessAborted(compiler.compile(program, base, [...this.#parts.connection.modules], signal), signal);
  }

  /** As `compile`, for what has been built already. That loads no wasm, without which only the same text is matched. */
  async reuse(build: Build, signal: AbortSignal): Promise<Compiled> {
    const { compiler, revisions } = this.#parts;
    const base = revisions.baseFor(false)?.build;
    const length = build.result.linked!.siteCount;
    const isSame = base && !base.program.partial && isSameSource(base.program.source, build.program.source);
    if (base && !isSame && length && compiler.isStarted) {
      const matching = await unlessAborted(compiler.match(build, base), signal);
      if (matching.sites.length === length) return { build, matching, ms: 0 };
    }
    const sites = Array.from({ length }, (_, site) => (isSame ? site : -1));
    return { build, matching: { sites, guesses: [], components: {} }, ms: 0 };
  }

  /** Loads and starts libraries ahead of a render. One that fails to load fails that render, which asks again. */
  prefetch(imports: Import[]): void {
    const { connection, settings } = this.#parts;
    const start = imports.map(({ specifier }) => specifier);
    settings.profile?.libraries?.load(imports).then((bundles) => connection.provide(bundles, start), ignore);
  }

  /** Puts a whole program on the screen, or rejects and changes nothing. */
  async show(compiled: Compiled, manner: Manner, signal: AbortSignal, since: number): Promise<RenderResult> {
    const { build, ms } = compiled;
    const { ok, diagnostics = [] } = build.result;
    if (!ok) throw codeFault(diagnostics);
    const { id, shown, fault, libraries, commit } = await this.commit(compiled, manner, signal);
    const timings = { transform: ms, libraries, commit, total: performance.now() - since };
    const diagnose = async (thrown: GuestFault) =>
      (await diagnoseFault(thrown, build, this.#parts.compiler).catch(ignore)) ?? bareDiagnostic(thrown, build.result);
    if (fault) throw codeFault([await diagnose(fault), ...diagnostics]);
    const { misfit, dropped: lost } = shown!;
    const dropped = misfit
      ? [warnOfMisfit(await diagnose(misfit))]
      : await Promise.all(lost.map((state) => warnOfDropped(state, build, this.#parts.compiler)));
    return { revision: id, diagnostics: [...dropped, ...diagnostics], timings };
  }

  /** Has the frame run a build, which may be a stream's prefix. */
  async commit(compiled: Compiled, { fresh = false, rollsBack }: Manner, signal: AbortSignal) {
    const { connection, revisions, settings } = this.#parts;
    const { build, matching } = compiled;
    const { libraries, provided, mounts } = build.result.linked!;
    const started = performance.now();
    await unlessAborted(this.#equip(), signal);
    const bundles = await unlessAborted(settings.profile?.libraries?.load(libraries), signal);
    const loaded = performance.now();

    const base = revisions.baseFor(build.program.partial);
    const stream = build.program.partial ? "partial" : revisions.draft && "end";
    const revision = revisions.begin(build);
    const request: RenderRequest = {
      revision: revision.id,
      base: base?.id,
      // A fresh start shares nothing with the run before it.
      files: filesToSend(compiled, fresh && !stream ? undefined : base?.build),
      countsAcross: build.result.formatVersion === 1,
      bundles: connection.unsent(bundles ?? []),
      provided,
      mounts,
      guesses: matching.guesses,
      renamed: matching.components,
      fresh,
      stream,
      rollsBack,
    };
    try {
      const { shown, fault } = await deliver(this.#parts, request, () => filesToSend(compiled), signal);
      if (shown) {
        revisions.shown(revision, shown);
        for (const specifier of Object.keys(provided)) connection.modules.add(specifier);
      }
      return { id: revision.id, shown, fault, libraries: loaded - started, commit: performance.now() - loaded };
    } finally {
      revisions.sweep();
    }
  }

  /** A first source. The profile loads beside the wasm, and its transform leaves the thread to the frame's launch. */
  async #start(): Promise<void> {
    const { compiler, connection, settings } = this.#parts;
    const starting = compiler.start();
    this.#equip().catch(ignore);
    await starting;
    if (!settings.worker) await Promise.race([connection.launched, sleep(LAUNCH_MS)]);
  }
}
