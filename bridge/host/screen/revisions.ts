// The host's record of what the frame is running, and the one way to change it.
import type { Linkable, Source } from "../../../wasm/js/index.js";
import { findUncloneable } from "../../protocol/cloneable.js";
import { ENDPOINT_CLOSED, INTERNAL_ERROR, RpcError } from "../../protocol/errors.js";
import { type Code, type GuestFault, type RenderRequest, RUNTIME_PREFIX } from "../../protocol/messages.js";
import { DEFAULT_CAPS, unlessAborted } from "../policy.js";
import { createScreenInvoker, type ScreenInvoker } from "../screen-calls.js";
import type { Connection } from "./connection.js";
import { bareDiagnostic, diagnoseFault } from "./faults.js";
import type { Settings } from "./options.js";
import { codeFault, filesOf, inputOf, LazyTransformer, type Program } from "./program.js";
import type { RenderResult } from "./types.js";
import { readFault } from "./validate.js";
import { deadline } from "./waiting.js";

/** How long a frame has to acknowledge that a render is called off. Past that, nobody knows what it shows. */
const CANCEL_MS = 2000;

interface Revision extends Program {
  id: number;
  /** A prefix has none. */
  invoker: ScreenInvoker | undefined;
  /** Its unanswered calls. */
  calls: Set<AbortController>;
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
  readonly transformer: LazyTransformer;
  /** The last whole revision that reached the screen. */
  current?: Revision | undefined;
  /** The prefix that a stream has drawn over it. */
  draft?: Revision | undefined;

  readonly #settings: Settings;
  readonly #connect: () => Connection;
  readonly #open = new Map<unknown, Revision>();
  #lastId = 0;
  #awaitedApprovals = 0;
  /** How long the latest `link` took. */
  #transformMs = 0;

  constructor(settings: Settings, connect: () => Connection) {
    this.#settings = settings;
    this.#connect = connect;
    this.transformer = new LazyTransformer(settings.wasm);
  }

  get(id: unknown): Program | undefined {
    return this.#open.get(id);
  }

  async link(source: Source, filename: string | undefined, signal: AbortSignal, partial?: boolean): Promise<Linkable> {
    const transformer = this.transformer.loaded ?? (await unlessAborted(this.transformer.get(), signal));
    const started = performance.now();
    const known = Array.from(this.#connect().modules);
    const result = transformer.link(source, { filename, profile: this.#settings.profile, partial, known });
    this.#transformMs = performance.now() - started;
    return result;
  }

  /** Loads and starts the libraries that a prefix imports, so that its first draw does not wait for them. */
  async prefetch({ linked }: Linkable): Promise<void> {
    const connection = this.#connect();
    const bundles = connection.unsent((await this.#settings.profile?.libraries?.load(linked?.libraries ?? [])) ?? []);
    const start = linked?.libraries.map(({ specifier }) => specifier) ?? [];
    if (bundles.length) connection.tell("provide", { bundles, start });
  }

  /** Puts a whole program on the screen, or rejects and changes nothing. */
  async show(result: Linkable, options: ShowOptions, signal: AbortSignal, started: number): Promise<RenderResult> {
    if (!result.ok) throw codeFault(result.diagnostics);
    const transform = this.#transformMs;
    this.#transformMs = 0;
    const { id, fault, libraries, commit } = await this.commit({ result }, options, signal);
    const { diagnostics = [] } = result;
    if (!fault)
      return {
        revision: id,
        diagnostics,
        timings: { transform, libraries, commit, total: performance.now() - started },
      };
    const transformer = await this.transformer.get().catch(() => undefined);
    throw codeFault([
      transformer ? diagnoseFault(fault, result, transformer) : bareDiagnostic(fault, result),
      ...diagnostics,
    ]);
  }

  async commit(program: Program, { fresh = false, matching }: ShowOptions, signal: AbortSignal) {
    const { result, partial } = program;
    const linked = result.linked!;
    const connection = this.#connect();
    const started = performance.now();
    const bundles = await unlessAborted(this.#settings.profile?.libraries?.load(linked.libraries), signal);
    const loaded = performance.now();

    const id = ++this.#lastId;
    const modules = linked.modules.map(({ code }) => code);
    const code = { revision: id, bundles: connection.unsent(bundles ?? []), modules, provided: linked.provided };
    connection.post(`${RUNTIME_PREFIX}stage`, code satisfies Code);
    const invoker = partial ? undefined : createScreenInvoker(this.#settings.registry, this.#settings);
    const revision: Revision = { ...program, id, invoker, calls: new Set() };
    const base = this.draft ?? (partial ? undefined : this.current);
    const { sites: match, guesses, components } = matching ?? this.#match(base, program);
    const request: RenderRequest = {
      match,
      guesses,
      renamed: components as Record<string, string>,
      revision: id,
      filenames: result.filenames,
      texts: filesOf(result).map(({ code }) => code),
      mounts: linked.mounts,
      groups: linked.groups,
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
    const revision = this.#open.get(id ?? this.current?.id);
    if (!revision?.invoker) throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
    const call = new AbortController();
    const ms = this.#settings.caps?.timeoutMs ?? DEFAULT_CAPS.timeoutMs;
    const startClock = () =>
      deadline(ms, () => call.abort(new RpcError(INTERNAL_ERROR, `"${name}" gave no answer in ${ms} ms.`)));
    let stopClock = startClock();
    let isWaiting = false;
    const onWaiting = (waiting: boolean) => {
      this.#awaitedApprovals += +waiting - +isWaiting;
      isWaiting = waiting;
      stopClock();
      if (!waiting && revision.calls.has(call)) stopClock = startClock();
    };
    revision.calls.add(call);
    try {
      return await revision.invoker(name, params, call.signal, onWaiting);
    } catch (error) {
      // An Error inside `data` would take its stack along.
      const { code, message, data } = error as RpcError;
      throw findUncloneable(data, "data") ? new RpcError(code, message) : error;
    } finally {
      revision.calls.delete(call);
      onWaiting(false);
    }
  }

  #match(base: Program | undefined, program: Program): Matching {
    const length = program.result.linked!.siteCount;
    const transformer = this.transformer.loaded;
    if (base && length && transformer) {
      const matching = transformer.matchRevisions(inputOf(base), inputOf(program));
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
      clocks.push(deadline(ms, expire, () => this.#awaitedApprovals > 0));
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
      for (const call of revision.calls) call.abort();
    }
  }
}
