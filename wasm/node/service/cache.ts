/** What a worker answers: an HTTP status and a JSON body. */
export interface Reply {
  status: number;
  body: Uint8Array;
}

/** The key, the map's slot and the objects round a body, so that many tiny replies are bounded too. */
const ENTRY_OVERHEAD_BYTES = 400;

/** Replies by content hash. Past its size, the least recently used go first. */
export class ReplyCache {
  readonly #entries = new Map<string, Reply>();
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get usage(): { entries: number; bytes: number } {
    return { entries: this.#entries.size, bytes: this.#bytes };
  }

  get(key: string): Reply | undefined {
    const reply = this.#entries.get(key);
    if (reply) {
      // A Map iterates in order of insertion, so this makes it the newest.
      this.#entries.delete(key);
      this.#entries.set(key, reply);
    }
    return reply;
  }

  set(key: string, reply: Reply): void {
    // One giant reply must not push out everything else.
    if (sizeOf(reply) > this.#maxBytes / 4 || this.#entries.has(key)) return;
    this.#entries.set(key, reply);
    this.#bytes += sizeOf(reply);
    for (const [oldKey, oldReply] of this.#entries) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#entries.delete(oldKey);
      this.#bytes -= sizeOf(oldReply);
    }
  }
}

function sizeOf(reply: Reply): number {
  return reply.body.byteLength + ENTRY_OVERHEAD_BYTES;
}
