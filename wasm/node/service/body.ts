import type { IncomingMessage } from "node:http";

/** Reads request bodies, within a limit for each and a limit for all that are held at once. */
export class BodyReader {
  readonly #maxBytes: number;
  readonly #maxHeldBytes: number;
  readonly #held = new Map<IncomingMessage, number>();
  #heldBytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.#maxHeldBytes = Math.max(256 * 2 ** 20, 4 * maxBytes);
  }

  /**
   * The body, in a buffer of its own that can be moved to a worker. The rest of a refused body is read
   * and dropped: closing on a client that is still sending would reset the connection and lose the answer.
   */
  read(request: IncomingMessage): Promise<Uint8Array<ArrayBuffer> | "too-large" | "full" | "abandoned"> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const onData = (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        this.#heldBytes += chunk.length;
        this.#held.set(request, size);
        if (size <= this.#maxBytes && this.#heldBytes <= this.#maxHeldBytes) return;
        request.off("data", onData).off("end", onEnd).resume();
        chunks.length = 0;
        resolve(size > this.#maxBytes ? "too-large" : "full");
      };
      const onEnd = () => {
        const body = new Uint8Array(size);
        let offset = 0;
        for (const chunk of chunks.splice(0)) offset += chunk.copy(body, offset);
        resolve(body);
      };
      request
        .on("data", onData)
        .on("end", onEnd)
        .on("close", () => resolve("abandoned"));
    });
  }

  /** Says that the request has been answered, and its body is no longer held. */
  release(request: IncomingMessage): void {
    this.#heldBytes -= this.#held.get(request) ?? 0;
    this.#held.delete(request);
  }
}
