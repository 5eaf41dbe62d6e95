// Applies a model's reply, or a changeset, to the source on the screen. It loads when one is first applied.
import type { Program, Source } from "../../../../wasm/js/index.js";
import { type Application, asText, ofChangeset, ofReply, type ReplyAnswer } from "../../../../wasm/js/reply.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { expectShape } from "../../expect.js";
import { ignore, unlessAborted } from "../../tasks.js";
import { type Build, codeFault, copySource, filenameOf, isSameSource } from "../compiler/build.js";
import { Gatherer, REST_RATIO } from "../extras.js";
import { nextTask, sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import type { Revision } from "../render/revisions.js";
import type { AppliedReply, ChangesetOptions, Chunks, RenderResult, ReplyOptions } from "../types.js";

/** What a reply needs of mount.ts. */
export interface Stage {
  parts: Parts;
  /** Ends with the sandbox. */
  life: AbortSignal;
  show(input: Program | Build, manner: object, signal: AbortSignal): Promise<RenderResult>;
  /** Makes what is on the screen a step of the history. */
  remember<T>(rendered: T): T;
  clear(): Promise<unknown>;
}

/** A reply that has yet to have its turn. */
export interface Pending {
  run(turn: AbortSignal): Promise<AppliedReply>;
  stop?(): void;
}

/** One change of the screen, which may show several sources on its way. It ends as one step, or as none. */
class Change {
  readonly base: Build | undefined;
  readonly #stage: Stage;
  #first: Revision | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.base = stage.parts.revisions.current?.build;
  }

  get request() {
    return { source: this.base?.program.source, filename: this.base?.program.filename };
  }

  async apply({ call, read }: Application) {
    const { ok, ...result } = read((await this.#stage.parts.compiler.ask("reply", ...call)) as ReplyAnswer);
    const { diagnostics, prose } = result;
    if (!ok) throw new RpcError(INVALID_PARAMS, codeFault(diagnostics).message, { diagnostics, prose });
    return { ...result, source: result.source as Source };
  }

  async show(source: Source, signal: AbortSignal): Promise<RenderResult> {
    const filename = this.base && typeof source === "string" ? filenameOf(this.base) : undefined;
    const rendered = await this.#stage.show({ source, filename }, {}, signal);
    this.#first ??= this.#stage.parts.revisions.current;
    return rendered;
  }

  /** `last` applies the whole reply, and `then` may still call the change off. */
  async end(last: () => Promise<Application>, signal: AbortSignal, then?: () => unknown): Promise<AppliedReply> {
    const { parts, remember, life, show, clear } = this.#stage;
    const { base } = this;
    try {
      const { source, diagnostics, ...said } = await unlessAborted(this.apply(await last()), signal);
      const rendered = await this.show(source, signal);
      await then?.();
      // A late crash goes back to where the reply began.
      if (parts.revisions.current) parts.revisions.current.replaced = this.#first!.replaced;
      const all = [...diagnostics, ...rendered.diagnostics];
      return remember({ ...rendered, ...said, source: copySource(source), diagnostics: all });
    } catch (error) {
      if (this.#first && parts.revisions.current)
        await (base ? show(base.isStored ? base : base.program, {}, life).then(remember) : clear()).catch(ignore);
      throw error;
    }
  }
}

export function prepareReply(stage: Stage, reply: unknown, options: ReplyOptions): Pending {
  expectShape(options, "the options of applyReply", { signal: "object", snapshots: "boolean" });
  const input = isStream(reply) ? new Gatherer(reply, options.snapshots) : asText(reply, "A reply");
  return {
    run(turn) {
      const signal = options.signal ? AbortSignal.any([turn, options.signal]) : turn;
      const change = new Change(stage);
      const whole = async () => (typeof input === "string" ? input : follow(stage, change, input, signal));
      return change.end(async () => ofReply({ ...change.request, reply: await whole() }), signal);
    },
    stop: () => void (typeof input === "string" || input.stop()),
  };
}

/** A list of objects is one of tool calls. */
function isStream(reply: unknown): reply is Chunks {
  if (Array.isArray(reply)) return typeof reply[0] === "string" || ArrayBuffer.isView(reply[0]);
  const ways = ["getReader", Symbol.asyncIterator, Symbol.iterator];
  return typeof reply === "object" && !ArrayBuffer.isView(reply) && ways.some((way) => Object(reply)[way]);
}

/** Shows each whole block, and resolves to the whole text. A block that does not fit or render may need a later one. */
async function follow({ parts }: Stage, change: Change, input: Gatherer, signal: AbortSignal): Promise<string> {
  let [seen, blocks, shown] = ["", 0, change.request.source];
  for (;;) {
    await unlessAborted(input.changedFrom(seen), signal);
    await nextTask();
    if (input.isDone) break;
    seen = input.text;
    const began = performance.now();
    const count = (await parts.compiler.ask("reply", "countBlocks", null, seen)) as number;
    if (count !== blocks) {
      blocks = count;
      const applied = await change.apply(ofReply({ ...change.request, reply: seen }, true)).catch(ignore);
      if (applied && !(shown && isSameSource(applied.source, shown)))
        await change.show((shown = applied.source), signal).catch(ignore);
    }
    const rest = Math.min(performance.now() - began, 150) * REST_RATIO;
    await unlessAborted(Promise.race([sleep(rest), input.done]), signal);
  }
  await input.done;
  return input.text;
}

export function prepareChangeset(stage: Stage, given: unknown, options: ChangesetOptions): Pending {
  expectShape(options, "the options of applyChangeset", { artifactId: "name", onPatches: "function" });
  const { artifactId, onPatches } = options;
  const changeset = asText(given, "A changeset");
  const handOver = () => {
    const { schema, data } = (JSON.parse(changeset) as { patches: Record<"schema" | "data", object[]> }).patches;
    return schema.length + data.length > 0 && onPatches!({ schema, data });
  };
  return {
    run(turn) {
      const change = new Change(stage);
      const { source, filename } = change.request;
      // The artifact is the entry, also where the source leaves that to be found.
      const named =
        typeof source === "object" ? { ...source, entry: source.entry ?? change.base!.result.filenames[0]! } : source;
      const application = ofChangeset({ source: named, filename, changeset, artifactId }, !!onPatches);
      const read = (answer: ReplyAnswer) => {
        const result = application.read(answer);
        if (typeof source === "object" && typeof result.source === "object")
          result.source = { ...source, files: result.source.files };
        return result;
      };
      return change.end(async () => ({ ...application, read }), turn, handOver);
    },
  };
}
