// Hands an answer's body over in pieces, each one call, so that it streams and stays within the cap on a result.
import type { Piece } from "../../protocol/ready-made.js";
import { permit, valid } from "../checks.js";
import type { CapabilityRegistry } from "../registry.js";
import { ignore, newRunId, unlessAborted } from "../tasks.js";
import { expect } from "../expect.js";
import type { NetworkOptions } from "./request.js";

const PIECE_BYTES = 512_000;
/** How long a piece waits for more, once it has something to say. */
const GATHER_MS = 15;
/** A body that nobody asks for is dropped after this long. */
const IDLE_MS = 30_000;
const MAX_OPEN = 256;

type Chunk = Uint8Array<ArrayBuffer>;

export class Body {
  readonly #reader: ReadableStreamDefaultReader<Chunk> | undefined;
  readonly #maxBytes: number;
  readonly #request: AbortController | undefined;
  #next: Promise<Chunk | undefined> | undefined;
  #total = 0;

  constructor({ body }: Response, maxBytes: number, request?: AbortController) {
    this.#request = request;
    this.#reader = body?.getReader();
    this.#maxBytes = maxBytes;
  }

  /** What has arrived. With `waits`, at least something, or the end. */
  async take(waits: boolean): Promise<{ body: Chunk; isOver: boolean }> {
    const parts: Chunk[] = [];
    let [size, isOver] = [0, false];
    let pause: Promise<null> | undefined;
    while (size < PIECE_BYTES && !isOver) {
      if (size || !waits) pause ??= new Promise((done) => setTimeout(done, GATHER_MS, null));
      const chunk: Chunk | null | undefined = await Promise.race([
        (this.#next ??= this.#read()),
        ...(pause ? [pause] : []),
      ]);
      if (chunk === null) break;
      const room = PIECE_BYTES - size;
      this.#next = chunk && chunk.length > room ? Promise.resolve(chunk.subarray(room)) : undefined;
      if (chunk) size += parts[parts.push(chunk.subarray(0, room)) - 1]!.length;
      isOver = !chunk;
    }
    // It may fail before anyone asks again.
    this.#next?.catch(ignore);
    return { body: new Uint8Array(await new Blob(parts).arrayBuffer()), isOver };
  }

  cancel(): void {
    this.#reader?.cancel().catch(ignore);
    // Not every browser closes the connection for that alone.
    this.#request?.abort();
  }

  async #read(): Promise<Chunk | undefined> {
    const chunk = (await this.#reader?.read())?.value;
    permit(
      (this.#total += chunk?.length ?? 0) <= this.#maxBytes,
      `The answer is over ${this.#maxBytes} bytes (maxBytes).`,
    );
    return chunk;
  }
}

/** Grants a capability whose first call opens a body, and whose later ones read it or stop it. */
export function grantBodies(
  registry: CapabilityRegistry,
  { name, description }: { name: string; description: string },
  { approval, maxBytes = 10_000_000 }: NetworkOptions,
  open: (
    params: Record<string, unknown>,
    signal: AbortSignal,
    ofCall: AbortSignal,
  ) => Promise<{ head: object; response: Response }>,
): (params: unknown, context: { signal: AbortSignal }) => Promise<unknown> {
  expect(["undefined", "boolean", "function"].includes(typeof approval), "approval must be a boolean or a function.");
  const idle = new Map<unknown, { body: Body; timer: ReturnType<typeof setTimeout> }>();

  async function pieceOf(body: Body, waits: boolean, signal: AbortSignal): Promise<Piece> {
    try {
      const taken = await unlessAborted(body.take(waits), signal);
      if (taken.isOver) return { body: taken.body };
      permit(idle.size < MAX_OPEN, "Too many answers are being read at once.");
      const more = newRunId();
      idle.set(more, { body, timer: setTimeout(() => claim(more).cancel(), IDLE_MS) });
      return { body: taken.body, more };
    } catch (error) {
      body.cancel();
      throw error;
    }
  }

  function claim(more: unknown): Body {
    const found = idle.get(more);
    valid(found, "That answer has ended.");
    idle.delete(more);
    clearTimeout(found.timer);
    return found.body;
  }

  const handler = async (given: unknown, { signal }: { signal: AbortSignal }) => {
    const params = Object(given) as Record<string, unknown>;
    if ("read" in params) return params.stop ? claim(params.read).cancel() : pieceOf(claim(params.read), true, signal);
    const request = new AbortController();
    const { head, response } = await open(params, AbortSignal.any([signal, request.signal]), signal);
    return { ...head, ...(await pieceOf(new Body(response, maxBytes, request), false, signal)) };
  };
  // A person is asked about a request, and not about each piece of its answer.
  const asks = (params: unknown) =>
    !("read" in Object(params)) && (typeof approval !== "function" || approval(Object(params)));
  registry.grant({ name, description, ...(approval && { approval: asks }) }, handler);
  return handler;
}
