// One run of one source: its `api`, and everything that ends when it is replaced.
import { ENDPOINT_CLOSED, INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import type { RenderRequest, Slot } from "../../../protocol/messages.js";
import type { Api, RevisionView } from "../../../protocol/renderer.js";
import { absent } from "../stream/absent.js";
import { handlerTargets, reportFault, reportThrown } from "../faults/report.js";
import type { RunawayError } from "./guard.js";
import { call } from "../link.js";
import { frame, later, revisions } from "../state.js";

/** Each runaway holds the thread for the whole limit, so a screen that keeps doing it is stopped for good. */
const MAX_RUNAWAYS = 3;

let lastSiteKey = 0;

export class Revision implements RevisionView {
  readonly id: number;
  readonly api: Api;
  readonly partial: boolean;
  readonly mounts: boolean;
  /** Whether it starts from nothing, as a newly opened page does. */
  readonly isFresh: boolean;
  readonly siteKeys: number[];
  readonly guessedKeys: Map<number, number | undefined>;
  readonly groups: Slot[][];
  readonly renamed: Record<string, string>;
  readonly absent = absent;
  phase: RevisionView["phase"] = "loading";
  wasShown = false;
  /** Its CSS files. */
  readonly styles: HTMLStyleElement[] = [];
  /** Once set, none of the revision's code runs any more. */
  runaway?: RunawayError;
  /** What `api.state` gives. */
  state: unknown;
  /** Whether its successor took over its components' state, and so may hold what it made. */
  isInherited = false;
  /** Rejects if the revision fails while it is loading. */
  readonly failure: Promise<never>;

  readonly #cleanups = new Set<() => void>();
  readonly #subscriptions = new Set<{ name: string; listener(payload: unknown): void }>();
  #reject!: (thrown: unknown) => void;
  #provider?: (() => unknown) | undefined;
  #sites?: Map<number, number>;
  #runaways = 0;

  constructor(request: RenderRequest, base: Revision | undefined) {
    this.id = request.revision;
    this.partial = request.stream === "partial";
    this.siteKeys = request.match.map((old) => base?.siteKeys[old] ?? ++lastSiteKey);
    this.guessedKeys = new Map(request.guesses.map(([site, old]) => [this.siteKeys[site]!, base?.siteKeys[old]]));
    this.mounts = request.mounts === true;
    this.isFresh = request.fresh || !base;
    this.groups = request.groups;
    this.renamed = request.renamed;
    this.failure = new Promise((_, reject) => (this.#reject = reject));
    this.failure.catch(() => {});
    this.api = this.#createApi();
    revisions.set(this.id, this);
  }

  /** The index of the site that has this key. */
  siteOf(key: number | undefined): number | undefined {
    return (this.#sites ??= new Map(this.siteKeys.map((each, index) => [each, index]))).get(key!);
  }

  /** Returns a function that takes the cleanup back. */
  defer(cleanup: () => void): () => void {
    if (this.phase === "closed") cleanup();
    else this.#cleanups.add(cleanup);
    return () => this.#cleanups.delete(cleanup);
  }

  fail(thrown: unknown): void {
    if (this.phase === "loading") this.#reject(thrown);
    else if (this.phase === "live") reportThrown("error", thrown, { revision: this });
  }

  ranAway(error: RunawayError): void {
    if (this.phase === "live") reportFault("error", error);
    else this.fail(error);
    if (this.phase !== "live" || ++this.#runaways >= MAX_RUNAWAYS) this.runaway = error;
  }

  deliver(event: string, payload: unknown): void {
    for (const { name, listener } of Array.from(this.#subscriptions)) {
      try {
        if (name === event && !this.partial) listener(payload);
      } catch (thrown) {
        reportThrown("error", thrown, { revision: this });
      }
    }
  }

  /** Calls the `onUnmount` provider, if there is one. What it throws is a fault, and hands nothing over. */
  async handOver(limitMs?: number): Promise<{ state?: unknown }> {
    const late = (_: unknown, reject: (error: Error) => void) =>
      limitMs && later(() => reject(new Error(`The onUnmount provider gave no answer in ${limitMs} ms.`)), limitMs);
    try {
      return this.#provider ? { state: await Promise.race([this.#provider(), new Promise(late)]) } : {};
    } catch (thrown) {
      reportThrown("error", thrown, { revision: this });
      return {};
    }
  }

  close(): void {
    if (this.phase === "closed") return;
    this.phase = "closed";
    revisions.delete(this.id);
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
    this.#subscriptions.clear();
    this.#provider = this.state = undefined;
  }

  async invoke(name: string, params: unknown): Promise<unknown> {
    if (this.partial) return new Promise(() => {});
    // An answer has no stack, so a refusal takes that of the call.
    const { stack } = new Error();
    const target = self.event?.target;
    const isEffects = !this.isInherited && !(target instanceof Node && document.body.contains(target));
    try {
      if (typeof name !== "string") throw new RpcError(INVALID_PARAMS, "api.invoke takes a capability's name.");
      if (this.phase === "closed") throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
      return await call(name, params, this.id);
    } catch (error) {
      // An edit cut this call short, and its effect has run again. The error would end up in state that was kept.
      if (isEffects && this.isInherited) return new Promise(() => {});
      if (target) handlerTargets.set(error as RpcError, target);
      throw Object.assign(error as RpcError, { stack });
    }
  }

  #createApi(): Api {
    const state = () => this.state;
    return {
      context: frame.setup.context,
      get capabilities() {
        return frame.setup.capabilities;
      },
      get events() {
        return frame.setup.events;
      },
      get state() {
        return state();
      },
      invoke: (name, params) => this.invoke(name, params),
      on: (name, listener) => {
        if (typeof listener !== "function") throw new TypeError("api.on takes an event's name and a function.");
        // A host may grant the event later, so this is no error.
        if (!this.partial && !frame.setup.events.some((granted) => granted.name === name)) {
          console.warn(`api.on: the event "${String(name)}" is not granted, so nothing will be heard until it is.`);
        }
        const subscription = { name, listener };
        if (this.phase !== "closed") this.#subscriptions.add(subscription);
        return () => void this.#subscriptions.delete(subscription);
      },
      onUnmount: (provider) => {
        if (typeof provider !== "function") throw new TypeError("api.onUnmount takes a function.");
        this.#provider = provider;
      },
    };
  }
}
