// Gathers a stream's text as fast as it comes, whatever the screen is doing.
import { expect } from "../../expect.js";
import type { Chunks } from "../types.js";
import { nextTask } from "../link/waiting.js";

/** Twice what the transform accepts, so that its refusal is what a host sees. */
const MAX_CHARACTERS = 32 << 20;
/** A source that never waits would otherwise keep the page from doing anything else. */
const SLICE_MS = 8;

export class Gatherer {
  text = "";
  isDone = false;
  /** Settles when the source ends, or fails. */
  readonly done: Promise<void>;
  readonly #close: () => unknown;
  #wake?: () => void;
  #isStopped = false;

  constructor(chunks: Chunks, snapshots: boolean | undefined) {
    let next: () => IteratorResult<unknown> | Promise<IteratorResult<unknown> | ReadableStreamReadResult<unknown>>;
    const source = Object(chunks) as Partial<ReadableStream & AsyncIterable<unknown> & Iterable<unknown>>;
    if (source.getReader) {
      const reader = source.getReader() as ReadableStreamDefaultReader;
      next = () => reader.read();
      this.#close = () => reader.cancel();
    } else {
      const iterator = source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]!();
      next = () => iterator.next();
      this.#close = () => iterator.return?.();
    }

    const gather = async () => {
      const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
      let sliceEnd = performance.now() + SLICE_MS;
      while (!this.#isStopped && this.text.length <= MAX_CHARACTERS) {
        const { done, value } = await next();
        if (done) break;
        const isBytes = ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
        expect(
          isBytes || typeof value === "string",
          `A chunk must be text or bytes, but one is ${value === null ? null : typeof value}.`,
        );
        const piece = isBytes ? decoder.decode(value as ArrayBuffer, { stream: !snapshots }) : (value as string);
        this.text = snapshots ? piece : this.text + piece;
        this.#wake?.();
        if (performance.now() < sliceEnd) continue;
        await nextTask();
        sliceEnd = performance.now() + SLICE_MS;
      }
      this.text += decoder.decode();
    };
    this.done = gather().finally(() => {
      this.isDone = true;
      this.#wake?.();
    });
    this.done.catch(() => {});
  }

  /** Resolves once the text is other than `seen`, or has ended. */
  async changedFrom(seen: string): Promise<void> {
    while (!this.isDone && this.text === seen) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  /** Tells the source that nobody is reading any more. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    try {
      await this.#close();
    } catch {
      // A source that has failed has said so already.
    }
  }
}
