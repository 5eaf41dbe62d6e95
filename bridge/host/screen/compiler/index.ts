// A screen's one door to the wasm. Every call is asynchronous, so that a worker can stand behind it.
import { checkSource, sortProfiles } from "../../../../wasm/js/check.js";
import { NeedsWhole } from "../../../../wasm/js/engine.js";
import type { GraphEditRequest, GraphEditResult } from "../../../../wasm/js/graph.js";
import type { Linkable, Program, RevisionMatch, WasmSource } from "../../../../wasm/js/index.js";
import { expectAllowed } from "../../../../wasm/js/load.js";
import { firstWasm, wholeWasm } from "../../../../wasm/js/locate.js";
import { hasLinker, loadLinker } from "../../../../wasm/js/shared.js";
import { applyUpdate } from "../../../../wasm/js/update.js";
import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import { ignore } from "../../tasks.js";
import type { SandboxOptions } from "../types.js";
import { type Build, type Compiled, copySource } from "./build.js";
import { openWorkerDoor } from "./remote.js";
import { createService, type Door, type Service } from "./service.js";
import { hasThread, onThread } from "./thread.js";

export type CompilerOptions = Pick<SandboxOptions, "profile" | "wasm" | "worker">;

/** A build as the graph behind the door has it. */
interface Held {
  id: number;
  result: Linkable;
}

/** The calls that the first wasm lacks, and that may come before any source has been transformed. */
const WHOLE_CALLS = ["editContext", "formatEditContext", "locate"];

export class Compiler {
  readonly #options: CompilerOptions;
  readonly #isLive: (build: Build) => boolean;
  readonly #held = new Map<Build, Held>();
  #door?: Door | undefined;
  #opening?: Promise<Door> | undefined;
  #idle: Promise<unknown> = Promise.resolve();
  #lastId = 0;
  #isClosed = false;
  #needsWhole: boolean;
  /** Whether it has been asked for something that the first wasm lacks. */
  #isWholeNext = false;

  /** The graph keeps a build for as long as `isLive` says so. */
  constructor(options: CompilerOptions, isLive: (build: Build) => boolean = () => false) {
    const { profile, wasm, worker } = options;
    this.#options = { profile, worker, wasm };
    this.#isLive = isLive;
    this.#needsWhole = !!sortProfiles(profile).pages;
  }

  /** The host's; or else the smaller of the package's two, unless that is not enough or it would be a further download. */
  get #wasm(): WasmSource {
    const { wasm, worker } = this.#options;
    const has = worker ? hasThread : hasLinker;
    const isSkipped = !has(firstWasm()) && (this.#isWholeNext || has(wholeWasm()));
    return wasm ?? (this.#needsWhole || isSkipped ? wholeWasm() : firstWasm());
  }

  /** Whether the wasm has loaded. */
  get isStarted(): boolean {
    return !!this.#door;
  }

  /** Rejects if the page's policy forbids the wasm, or its worker. It downloads no wasm. */
  async expectAllowed(): Promise<void> {
    const [wasm, { worker }] = [this.#wasm, this.#options];
    const isCompiled = wasm instanceof WebAssembly.Module;
    if (worker) await onThread(wasm, (thread) => thread.call(isCompiled ? "ping" : "expectAllowed"));
    else if (!isCompiled) await expectAllowed();
  }

  /** Loads the wasm. A load that failed is tried again, and a worker that has died is replaced. */
  async start(): Promise<Door> {
    this.#expectOpen();
    if (this.#door && !this.#door.isLost) return this.#door;
    const wasm = this.#wasm;
    // A host that copies the package's assets by name may have only one of the two.
    const other = !this.#options.wasm && !this.#needsWhole && (wasm === firstWasm() ? wholeWasm() : firstWasm());
    return this.#openOnce(() => this.#open(wasm).catch((error) => (other ? this.#open(other) : Promise.reject(error))));
  }

  /** Loads the whole wasm ahead of a need for it, and goes on with the one that it has. */
  async fetchWhole(): Promise<void> {
    this.#expectOpen();
    const { wasm = wholeWasm(), worker } = this.#options;
    await (worker ? onThread(wasm, (thread) => thread.load(wasm)) : loadLinker(wasm));
  }

  /** Transforms the files that `base` does not have. `known` are the profile's modules that are in the frame. */
  compile(given: Program, base: Build | undefined, known: string[], signal: AbortSignal): Promise<Compiled> {
    checkSource(given.source);
    const program = { ...given, source: copySource(given.source) };
    return this.#inTurn(async (door) => {
      signal.throwIfAborted();
      const started = performance.now();
      const { id, result, matching } = await this.#update(door, program, base, known);
      const build: Build = { program, result };
      this.#hold(door, build, { id, result });
      return { build, matching, ms: performance.now() - started };
    });
  }

  /** How the sites of a stored build continue those of `base`. */
  match(stored: Build, base: Build): Promise<RevisionMatch> {
    return this.#inTurn(async (door) => {
      const { id, result, matching } = await this.#update(door, stored.program, base);
      this.#hold(door, stored, { id, result });
      return matching;
    });
  }

  edit(build: Build, request: Omit<GraphEditRequest, "base">): Promise<GraphEditResult> {
    this.#isWholeNext = true;
    return this.#inTurn(async (door) => door.call("edit", { ...request, base: (await this.#find(door, build)).id }));
  }

  anchors(build: Build, sites: number[], marks: number[][]): Promise<ReturnType<Service["anchors"]>> {
    this.#isWholeNext = true;
    return this.#inTurn(async (door) => door.call("anchors", (await this.#find(door, build)).id, sites, marks));
  }

  /** A call that needs no build of the graph's. */
  ask<Name extends Exclude<keyof Service, "update" | "edit" | "anchors" | "release" | "close">>(
    name: Name,
    ...args: Parameters<Service[Name]>
  ): Promise<ReturnType<Service[Name]>> {
    this.#isWholeNext ||= WHOLE_CALLS.includes(name);
    return this.#inTurn((door) => door.call(name, ...args));
  }

  /** Releases the builds that are no longer live. */
  sweep(): void {
    this.#idle = this.#idle.then(() => this.#door && this.#release(this.#door));
  }

  /** The wasm outlives a sandbox, and would keep its builds. */
  close(): void {
    this.#isClosed = true;
    this.#held.clear();
    const close = async () => ((await this.#opening) ?? this.#door)?.call("close");
    this.#idle = this.#idle.then(close).catch(ignore);
  }

  #expectOpen(): void {
    if (this.#isClosed) throw new RpcError(ENDPOINT_CLOSED, "The sandbox has been destroyed.");
  }

  #openOnce(open: () => Promise<Door>): Promise<Door> {
    return (this.#opening ??= open().finally(() => (this.#opening = undefined)));
  }

  async #open(wasm: WasmSource): Promise<Door> {
    const { worker, profile } = this.#options;
    const door = await (worker ? openWorkerDoor : openPageDoor)(wasm, profile);
    this.#door?.call("close").catch(ignore);
    this.#held.clear();
    this.#needsWhole ||= wasm === wholeWasm();
    return (this.#door = door);
  }

  /** Work that the first wasm lacks gives up its turn while the whole one loads, and fails alone if that does. */
  #inTurn<T>(work: (door: Door) => Promise<T>): Promise<T> {
    return this.#enqueue(work).catch(async (error: unknown) => {
      if (!(error instanceof NeedsWhole) || this.#options.wasm) throw error;
      await this.fetchWhole();
      return this.#enqueue(async (door) =>
        work(this.#needsWhole ? door : await this.#openOnce(() => this.#open(wholeWasm()))),
      );
    });
  }

  /** Runs `work` after all earlier work, and once more if the worker dies under it. */
  #enqueue<T>(work: (door: Door) => Promise<T>): Promise<T> {
    const outcome = this.#idle.then(async () => {
      const door = await this.start();
      return work(door).catch(async (error: unknown) =>
        door.isLost ? work(await this.start()) : Promise.reject(error),
      );
    });
    this.#idle = outcome.catch(ignore);
    return outcome;
  }

  async #update(door: Door, program: Program, base?: Build, known?: string[]) {
    const before = base && (await this.#find(door, base));
    const id = ++this.#lastId;
    const update = await door.call("update", { ...program, id, base: before?.id, known });
    return { id, ...applyUpdate(before?.result, update, copySource(program.source)) };
  }

  /** The graph lacks a stored build, and one that died with a worker. It makes them from their text. */
  async #find(door: Door, build: Build): Promise<Held> {
    if (!this.#held.has(build)) this.#held.set(build, await this.#update(door, build.program));
    return this.#held.get(build)!;
  }

  /** The latest build stays even if it never reaches the screen, since the next may share its files. */
  #hold(door: Door, build: Build, held: Held): void {
    this.#release(door, (other) => other !== build && this.#isLive(other));
    this.#held.set(build, held);
  }

  #release(door: Door, isKept = this.#isLive): void {
    for (const [build, { id }] of this.#held) {
      if (isKept(build)) continue;
      this.#held.delete(build);
      door.call("release", id).catch(ignore);
    }
  }
}

/** For a call outside any sandbox. */
export async function withCompiler<T>(options: CompilerOptions, use: (compiler: Compiler) => Promise<T>): Promise<T> {
  const compiler = new Compiler(options);
  return use(compiler).finally(() => compiler.close());
}

async function openPageDoor(wasm: WasmSource, profile: CompilerOptions["profile"]): Promise<Door> {
  const service = createService(await loadLinker(wasm), profile);
  return { call: async (name, ...args) => Reflect.apply(service[name], null, args) };
}
