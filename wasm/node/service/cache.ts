import type { Reply } from "./replies.js";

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

  /** Replaces an entry, so that a reply which has gained a compressed form is counted anew. */
  set(key: string, reply: Reply): void {
    // One giant reply must not push out everything else.
    if (sizeOf(reply) > this.#maxBytes / 4) return;
    this.#delete(key);
    this.#entries.set(key, reply);
    this.#bytes += sizeOf(reply);
    for (const oldKey of this.#entries.keys()) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#delete(oldKey);
    }
  }

  #delete(key: string): void {
    const reply = this.#entries.get(key);
    if (reply) this.#bytes -= sizeOf(reply);
    this.#entries.delete(key);
  }
}

function sizeOf({ body, compressed = {} }: Reply): number {
  return [body, ...Object.values(compressed)].reduce((sum, bytes) => sum + bytes.byteLength, ENTRY_OVERHEAD_BYTES);
}
