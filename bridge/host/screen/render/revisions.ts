// The host's record of what the frame is running, and the one way to change it.
import type { Import, Linkable, Source, Transformer } from "../../../../wasm/js/index.js";
import { type Linker, loadLinker } from "../../../../wasm/js/linker.js";
import { ENDPOINT_CLOSED, INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import { type GuestFault, type RenderRequest } from "../../../protocol/messages.js";
import { ignore, unlessAborted } from "../../tasks.js";
import type { Connection } from "../link/connection.js";
import type { Calls } from "../calls/calls.js";
import { bareDiagnostic } from "../faults/bare.js";
import { guessImports } from "./imports.js";
import { type Extras, extras, loadExtras } from "../on-demand.js";
import type { Settings } from "../options.js";
import { codeFault, filesOf, inputOf, type Program } from "./program.js";
import type { RenderResult } from "../types.js";
import { readFault } from "../link/validate.js";
import { deadline, sleep } from "../link/waiting.js";

/** How long a frame has to acknowledge that a render is called off. Past that, nobody knows what it shows. */
const CANCEL_MS = 2000;
/** How long a first transform lets a slow frame go ahead of it. */
const LAUNCH_MS = 50;
const EXTRAS_MS = 1000;

interface Revision extends Program {
  id: number;
  /** From its first call on. */
  calls?: Calls;
}

/** A result, and how long its transform took. */
export interface Timed {
  result: Linkable;
  ms: number;
}

interface Matching {
  sites: number[];
  guesses: [number, number][];
  components: Record<string, string | undefined>;
}

export interface ShowOptions {
  fresh?: boolean | undefined;
  /** How its sites match the current ones, where that is known already. */
  matching?: Matching;
}

export class Revisions {
  /** The last whole revision that reached the screen. */
  current?: Revision | undefined;
  /** The prefix that a stream has drawn over it. */
  draft?: Revision | undefined;
  /** Set once the wasm has loaded. */
  linker?: Linker;

  readonly #settings: Settings;
  readonly #connect: () => Connection;
  readonly #open = new Map<unknown, Revision>();
  #lastId = 0;

  constructor(settings: Settings, connect: () => Connection) {
    this.#settings = settings;
    this.#connect = connect;
  }

  get(id: unknown): Program | undefined {
    return this.#open.get(id);
  }

  /** Whether the frame has been given code that is not yet the current revision. */
  get isChanging(): boolean {
    return this.#open.size > (this.current ? 1 : 0);
  }

  async loadLinker(): Promise<Linker> {
    return (this.linker ??= await loadLinker(this.#settings.wasm));
  }

  async loadTransformer(): Promise<Transformer> {
    const [{ createTransformer }] = await Promise.all([loadExtras(), this.loadLinker()]);
    return createTransformer({ wasm: this.#settings.wasm });
  }

  /** Puts a fault on the source's lines. Undefined where what that takes cannot be loaded. */
  async trace<How extends "locateFault" | "diagnoseFault">(how: How, fault: GuestFault, result: Linkable) {
    const transformer = await this.loadTransformer().catch(() => undefined);
    return transformer && ((await loadExtras())[how](fault, result, transformer) as ReturnType<Extras[How]>);
  }

  async link(source: Source, filename: string | undefined, signal: AbortSignal, partial?: boolean): Promise<Timed> {
    const linker = this.linker ?? (await unlessAborted(this.#start(source), signal));
    const started = performance.now();
    const known = Array.from(this.#connect().modules);
    const result = linker.link(source, { filename, profile: this.#settings.profile, partial, known });
    return { result, ms: performance.now() - started };
  }

  /** Loads and starts libraries ahead of a render. One that fails to load fails that render, which asks again. */
  prefetch(imports: Import[]): void {
    const connection = this.#connect();
    const start = imports.map(({ specifier }) => specifier);
    this.#settings.profile?.libraries?.load(imports).then((bundles) => connection.provide(bundles, start), ignore);
  }

  /** Puts a whole program on the screen, or rejects and changes nothing. */
  async show({ result, ms }: Timed, options: ShowOptions, signal: AbortSignal, started: number): Promise<RenderResult> {
    if (!result.ok) throw codeFault(result.diagnostics);
    const { id, fault, libraries, commit } = await this.commit({ result }, options, signal);
    const { diagnostics = [] } = result;
    const timings = { transform: ms, libraries, commit, total: performance.now() - started };
    if (!fault) return { revision: id, diagnostics, timings };
    const diagnostic = (await this.trace("diagnoseFault", fault, result)) ?? bareDiagnostic(fault, result);
    throw codeFault([diagnostic, ...diagnostics]);
  }

  async commit(program: Program, { fresh = false, matching }: ShowOptions, signal: AbortSignal) {
    const { result, partial } = program;
    const linked = result.linked!;
    const connection = this.#connect();
    const started = performance.now();
    (await unlessAborted(this.#extras(), signal))?.extend(connection);
    const bundles = await unlessAborted(this.#settings.profile?.libraries?.load(linked.libraries), signal);
    const loaded = performance.now();

    const id = ++this.#lastId;
    const revision: Revision = { ...program, id };
    const base = this.draft ?? (partial ? undefined : this.current);
    const { sites: match, guesses, components } = matching ?? this.#match(base, program);
    const request: RenderRequest = {
      guesses,
      renamed: components as Record<string, string>,
      revision: id,
      base: base?.id,
      files: filesOf(result).map(({ name, code: text }, file) => ({
        name,
        text,
        code: linked.modules[file]!.code,
        mentions: [
          ...new Set(text.match(/\b(state|innerHeight|confirm|prompt|on[a-z]{3,})\b|(?<=["'`])dark(?=["'`])/g)),
        ],
        match: file ? [] : match,
        groups: file ? [] : linked.groups,
      })),
      countsAcross: true,
      bundles: connection.unsent(bundles ?? []),
      provided: linked.provided,
      mounts: linked.mounts,
      fresh,
      stream: partial ? "partial" : this.draft && "end",
    };
    this.#open.set(id, revision);
    try {
      const fault = await this.#send(connection, request, signal);
      if (!fault) {
        if (!partial) this.current = revision;
        this.draft = partial ? revision : undefined;
        for (const specifier of Object.keys(linked.provided)) connection.modules.add(specifier);
      }
      return { id, fault, libraries: loaded - started, commit: performance.now() - loaded };
    } finally {
      this.#sweep();
    }
  }

  /** Forgets the draft, or with `all` everything. */
  drop(all?: boolean): void {
    this.draft = undefined;
    if (all) this.current = undefined;
    this.#sweep();
  }

  async call(name: string, params: unknown, id: unknown): Promise<unknown> {
    const own = id ?? this.current?.id;
    const { Calls } = extras ?? (await this.#connect().waitFor(loadExtras()));
    const revision = this.#open.get(own);
    if (!revision || revision.partial) throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
    return (revision.calls ??= new Calls(this.#settings)).make(name, params);
  }

  /** The extras, if a render is to wait for them. */
  async #extras(): Promise<Extras | void> {
    // A call that had to wait for them would be lost if its screen closed meanwhile.
    if (this.#settings.registry.list().length) return loadExtras();
    // Without them a frame still shows an edit, but may lose a person's place.
    if (this.current ?? this.draft) return extras ?? Promise.race([loadExtras().catch(ignore), sleep(EXTRAS_MS)]);
  }

  /** A first source. All that it needs loads beside the wasm, and its transform leaves the thread to the frame's launch. */
  async #start(source: Source): Promise<Linker> {
    const loading = this.loadLinker();
    this.#extras().catch(ignore);
    this.prefetch(guessImports(source, this.#settings.profile));
    const linker = await loading;
    await Promise.race([this.#connect().launched, sleep(LAUNCH_MS)]);
    return linker;
  }

  #match(base: Program | undefined, program: Program): Matching {
    const length = program.result.linked!.siteCount;
    if (base && length && this.linker) {
      const matching = this.linker.match(inputOf(base), inputOf(program));
      if (matching.sites.length === length) return matching;
    }
    // A stored result loads no wasm, and without it only the same text is known to have the same sites.
    const isSame = base && JSON.stringify(base.result.source) === JSON.stringify(program.result.source);
    return { sites: Array.from({ length }, (_, site) => (isSame ? site : -1)), guesses: [], components: {} };
  }

  /** A render that is called off may have been committed already, so this always waits to hear which. */
  async #send(connection: Connection, request: RenderRequest, signal: AbortSignal): Promise<GuestFault | undefined> {
    const ms = this.#settings.requestTimeoutMs;
    const clocks: (() => void)[] = [];
    let reason: unknown;
    const callOff = (why: unknown) => {
      reason ??= why;
      connection.tell("cancel", request.revision);
    };
    const abort = () => callOff(signal.reason);
    const expire = () => {
      callOff(
        new RpcError(
          INTERNAL_ERROR,
          `The render timed out after ${ms} ms. The code may await something that never comes.`,
        ),
      );
      const silence = CANCEL_MS + this.#settings.loopGuardMs;
      clocks.push(
        deadline(silence, () => connection.lose("unresponsive", "The frame stopped answering during a render.")),
      );
    };
    signal.addEventListener("abort", abort);
    try {
      const answer = connection.send("render", request);
      await Promise.race([answer, connection.ready]);
      clocks.push(deadline(ms, expire, () => [...this.#open.values()].some(({ calls }) => calls?.awaitedApprovals)));
      const fault = await answer;
      if (fault && reason) throw reason;
      return fault ? readFault(fault) : undefined;
    } finally {
      signal.removeEventListener("abort", abort);
      for (const stop of clocks) stop();
    }
  }

  #sweep(): void {
    for (const [id, revision] of this.#open) {
      if (revision === this.current || revision === this.draft) continue;
      this.#open.delete(id);
      revision.calls?.abort();
    }
  }
}
