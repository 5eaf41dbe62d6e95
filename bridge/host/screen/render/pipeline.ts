// The way from a program to the screen: compile it, load its libraries, send what has changed.
import type { Program } from "../../../../wasm/js/index.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { RenderRequest } from "../../../protocol/render.js";
import { withoutGranted } from "../../network/known.js";
import { ignore, unlessAborted } from "../../tasks.js";
import { type Build, codeFault, type Compiled, isSameSource } from "../compiler/build.js";
import { bareDiagnostic } from "../faults/bare.js";
import { withLacking } from "../faults/lacking.js";
import { warnOfDropped, warnOfFallback, warnOfMisfit } from "../faults/dropped.js";
import { diagnoseFault } from "../faults/trace.js";
import type { Connection } from "../link/connection.js";
import type { Frames } from "../link/frames.js";
import { nextTask, sleep } from "../link/waiting.js";
import { loadExtras } from "../load-extras.js";
import type { Parts } from "../parts.js";
import type { RenderResult } from "../types.js";
import { assetsToSend } from "./assets.js";
import { deliver } from "./deliver.js";
import { equip } from "./equip.js";
import { filesToSend } from "./files.js";

/** How long a first transform lets a slow frame go ahead of it. */
const LAUNCH_MS = 50;

/** How a revision stands to the one before it. */
export type Manner = Partial<Pick<RenderRequest, "fresh" | "rollsBack" | "path">>;

export class Pipeline {
  readonly #parts: Parts;
  readonly #frames: Frames;

  constructor(parts: Parts, frames: Frames) {
    this.#parts = parts;
    this.#frames = frames;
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
  prefetch({ result }: Build): void {
    const { connection, settings } = this.#parts;
    const imports = result.linked?.libraries ?? [];
    const profile = settings.profiles.all.find(({ name }) => name === result.profile);
    const start = imports.map(({ specifier }) => specifier).filter((specifier) => !profile?.lazyModules?.[specifier]);
    // A page's libraries change the document as they start, and so must wait for their turn.
    const startsEarly = profile === connection.profile && !result.linked?.page;
    profile?.libraries?.load(imports).then((bundles) => startsEarly && connection.provide(bundles, start), ignore);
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
    if (fault) throw codeFault(withLacking(await diagnose(fault), diagnostics));
    const { misfit, dropped: lost } = shown!;
    const dropped = misfit
      ? [warnOfMisfit(await diagnose(misfit))]
      : await Promise.all(lost.map((state) => warnOfDropped(state, build, this.#parts.compiler)));
    const fellBack = shown!.fellBack ? [warnOfFallback(await diagnose(shown!.fellBack), build)] : [];
    return {
      revision: id,
      diagnostics: [...fellBack, ...dropped, ...withoutGranted(diagnostics, this.#parts.settings.registry)],
      timings,
    };
  }

  /** Has the frame run a build, which may be a stream's prefix. */
  async commit(compiled: Compiled, manner: Manner, signal: AbortSignal) {
    const [frames, { revisions }] = [this.#frames, this.#parts];
    const stage = frames.stageFor(compiled.build, !!manner.fresh);
    let isShown = false;
    try {
      const outcome = await this.#run(compiled, stage, manner, signal);
      isShown = !!outcome.shown;
      return outcome;
    } finally {
      if (!isShown) frames.giveUp(stage);
      revisions.sweep();
    }
  }

  async #run(compiled: Compiled, stage: Connection, { fresh = false, rollsBack, path }: Manner, signal: AbortSignal) {
    const [frames, { revisions }] = [this.#frames, this.#parts];
    const { build, matching } = compiled;
    const { mounts, page } = build.result.linked!;
    const { partial = false } = build.program;
    const started = performance.now();
    await unlessAborted(equip(this.#parts, stage), signal);
    const { libraries, provided } = stage.profile?.lazyModules
      ? await unlessAborted(
          (await loadExtras()).withLazyModules(build.result.linked!, stage.profile, this.#parts.settings),
          signal,
        )
      : build.result.linked!;
    const bundles = await unlessAborted(stage.profile?.libraries?.load(libraries), signal);
    const loaded = performance.now();

    const base = revisions.baseFor(partial);
    const { front, home } = frames;
    // A stream's end may find the storage of the screen before it changed.
    const moves = stage !== front || (stage !== home && !partial);
    const moving = moves
      ? loadExtras().then(({ move }) => move(home, stage, build, revisions.draft ? undefined : base?.build, fresh))
      : undefined;
    const arrive = await unlessAborted(moving, signal);

    const stream = partial ? "partial" : revisions.draft && "end";
    const revision = revisions.begin(build);
    const request: RenderRequest = {
      revision: revision.id,
      base: base?.id,
      // A fresh start shares nothing with the run before it.
      files: filesToSend(compiled, (fresh && !stream) || stage !== front ? undefined : base?.build),
      countsAcross: build.result.formatVersion === 1,
      bundles: stage.unsent(bundles ?? []),
      provided,
      mounts,
      guesses: matching.guesses,
      renamed: matching.components,
      fresh,
      stream,
      rollsBack,
      path,
      project: build.result.linked!.project,
      assets: assetsToSend(build, stage),
      hasRoom: page && stage.iframe.offsetWidth > 0,
      replaces: page && revisions.current && (!stream && isMostlyMatched(compiled) ? "edit" : "other"),
    };
    stage.isUsed = true;
    const { shown, fault } = await deliver(this.#parts, stage, request, () => filesToSend(compiled), signal);
    if (shown) {
      if (arrive && !partial) await arrive();
      if (stage.closed) throw stage.closed;
      frames.bringForward(stage, partial);
      revisions.shown(revision, shown);
      frames.notePath(stage, shown.path);
      if (!page) for (const specifier of Object.keys(provided)) stage.modules.add(specifier);
    }
    return { id: revision.id, shown, fault, libraries: loaded - started, commit: performance.now() - loaded };
  }

  /** A first source. The profile loads beside the wasm, and its transform leaves the thread to the frame's launch. */
  async #start(): Promise<void> {
    const { compiler, connection, settings } = this.#parts;
    const starting = compiler.start();
    equip(this.#parts, connection).catch(ignore);
    await starting;
    // A message to another process leaves only when the task that posted it has ended.
    if (!settings.worker) await Promise.race([connection.launched.then(nextTask), sleep(LAUNCH_MS)]);
  }
}

function isMostlyMatched({ matching: { sites } }: Compiled): boolean {
  return sites.filter((old) => old >= 0).length * 2 > sites.length;
}
