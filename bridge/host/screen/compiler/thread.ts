// The life of a compiler's worker. A page has one for the package's two wasms, and one for each other wasm.
// The worker's script is text in a blob, so no bundler has to know of it, and the package may be on any origin.
import { NeedsWhole } from "../../../../wasm/js/engine.js";
import type { WasmSource } from "../../../../wasm/js/load.js";
import { firstWasm, wholeWasm } from "../../../../wasm/js/locate.js";
import { PerWasm } from "../../../../wasm/js/shared.js";
import { ENDPOINT_CLOSED, messageOf, RpcError } from "../../../protocol/errors.js";
import { Endpoint } from "../../../protocol/rpc.js";
import { expect } from "../../expect.js";
import { ignore } from "../../tasks.js";
import { deadline, sleep } from "../link/waiting.js";
import { missingPart } from "../missing.js";
import type { SentWasm } from "./wire.js";

/** A worker that is ended sends no event, so it is taken for dead after this much silence. */
const SILENCE_MS = { idle: 3000, busy: 60_000 };
const PING_MS = 1000;

const POLICY_ADVICE =
  "A page's Content-Security-Policy must allow `blob:` in `worker-src`, and must not require Trusted Types. " +
  "Or leave out the `worker` option.";

const ERRORS: Record<string, new (message: string) => Error> = { TypeError, RangeError, NeedsWhole };

const threads = new PerWasm<Thread>();
const keyOf = (wasm: WasmSource) => (wasm === firstWasm() ? wholeWasm() : wasm);

/** Runs `work` on the page's worker, or on a new one if that turns out to have died. */
export async function onThread<T>(wasm: WasmSource, work: (thread: Thread) => Promise<T>): Promise<T> {
  const living = () => {
    if (threads.get(keyOf(wasm))?.isLost !== false) threads.set(keyOf(wasm), new Thread());
    return threads.get(keyOf(wasm))!;
  };
  const thread = living();
  return work(thread).catch((error: unknown) =>
    thread.isLost && thread.hasAnswered ? work(living()) : Promise.reject(error),
  );
}

/** Whether a worker has been given this wasm. */
export const hasThread = (wasm: WasmSource) => !!threads.get(keyOf(wasm))?.loads.get(wasm);

export class Thread {
  isLost = false;
  hasAnswered = false;
  /** Each resolves to the number by which the worker knows that wasm. */
  readonly loads = new PerWasm<Promise<number> | undefined>();

  readonly #endpoint: Endpoint;
  #worker?: Worker;
  #unanswered = 0;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#endpoint = new Endpoint(port1, ignore);
    import("./worker-text.js").then(
      ({ default: text }) => this.#spawn(text, port2),
      (cause: unknown) => this.#lose(missingPart(cause).message),
    );
  }

  /** Has the worker load a wasm, once. A load that failed is tried again. */
  load(wasm: WasmSource): Promise<number> {
    if (!this.loads.get(wasm)) {
      const loading = toSend(wasm).then((sent) => this.call("load", sent) as Promise<number>);
      this.loads.set(wasm, loading);
      loading.catch(() => this.loads.set(wasm, undefined));
    }
    return this.loads.get(wasm)!;
  }

  /** Calls one of the methods of worker.ts. */
  async call(method: string, ...args: unknown[]): Promise<unknown> {
    const call = { isOver: false };
    const isIdle = !this.#unanswered++ && this.hasAnswered;
    this.#watch(call, isIdle ? SILENCE_MS.idle : SILENCE_MS.busy).catch(ignore);
    try {
      return await this.#endpoint.request(method, args);
    } catch (error) {
      const { message, data: name } = error as RpcError;
      throw new (ERRORS[name as string] ?? Error)(message);
    } finally {
      call.isOver = true;
      this.#unanswered--;
    }
  }

  /** The first ping goes ahead of its call, so a worker with nothing else to do answers it at once. */
  async #watch(call: { isOver: boolean }, firstMs: number): Promise<void> {
    for (let ms = firstMs; !call.isOver; ms = SILENCE_MS.busy) {
      const stop = deadline(ms, () => this.#lose(`Vivarium's worker has not answered for ${ms} ms.`));
      await this.#endpoint.request("ping", []).finally(stop);
      this.hasAnswered = true;
      await sleep(PING_MS);
    }
  }

  #spawn(text: string, port: MessagePort): void {
    if (this.isLost) return;
    const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    const fail = (cause: string | undefined) => {
      const detail = cause ? ` (${cause})` : "";
      if (this.hasAnswered) this.#lose(`Vivarium's worker has stopped${detail}.`);
      else this.#lose(`Vivarium could not start its worker${detail}. ${POLICY_ADVICE}`);
    };
    try {
      this.#worker = new Worker(url, { name: "vivarium" });
      this.#worker.addEventListener("error", ({ message }) => fail(message));
      this.#worker.postMessage(null, [port]);
    } catch (error) {
      fail(messageOf(error));
    }
    void this.call("ping")
      .catch(ignore)
      .then(() => URL.revokeObjectURL(url));
  }

  #lose(message: string): void {
    this.isLost = true;
    this.#worker?.terminate();
    this.#endpoint.close(new RpcError(ENDPOINT_CLOSED, message));
  }
}

async function toSend(wasm: WasmSource): Promise<SentWasm> {
  // A blob's address is no base for a relative one.
  if (typeof wasm === "string" || wasm instanceof URL) return { wasm: String(new URL(wasm, document.baseURI)) };
  if (!(wasm instanceof Response)) return { wasm };
  expect(!wasm.bodyUsed, "The body of the `wasm` response has been read already.");
  // The response stays unread, for a worker that takes this one's place.
  const init = { status: wasm.status || 500, headers: [...wasm.headers] };
  return { body: await wasm.clone().arrayBuffer(), init };
}
