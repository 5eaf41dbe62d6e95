// Worker threads that take one job at a time. A thread that overruns its deadline, or dies, is
// replaced, and only its own job is lost.
import { Worker } from "node:worker_threads";
import type { Reply } from "./replies.js";
import type { RawRequest } from "./request.js";

export interface PoolOptions {
  /** A module that calls `answerJobs`. */
  worker: URL;
  workerData?: unknown;
  workers: number;
  /** How many jobs may wait for a thread. */
  queue: number;
  /** How long one job may run. Waiting in the queue does not count, as that is not the job's fault. */
  deadlineMs: number;
}

export type Outcome = Reply | "full" | "deadline" | "crash" | "abandoned";

interface Job {
  request: RawRequest;
  abandoned(): boolean;
  settle(outcome: Outcome): void;
}

/** Wasm memory never shrinks, so a thread that has held a job this large is replaced. */
const RETIRE_AFTER_BYTES = 2 ** 20;
const RESTART_DELAY_MS = 500;

export class Pool {
  readonly #options: PoolOptions;
  readonly #threads = new Set<Worker>();
  readonly #idle: Worker[] = [];
  readonly #running = new Map<Worker, (outcome: Outcome) => void>();
  readonly #queue: Job[] = [];
  #closed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  get load(): { running: number; queued: number } {
    return { running: this.#running.size, queued: this.#queue.length };
  }

  /** Resolves once every thread is ready for work. */
  async start(): Promise<void> {
    await Promise.all(Array.from({ length: this.#options.workers }, () => this.#spawn()));
  }

  /** Takes over the body's buffer. A job whose client has left by its turn is not run. */
  run(request: RawRequest, abandoned: Job["abandoned"]): Promise<Outcome> {
    const { workers, queue } = this.#options;
    if (this.#running.size + this.#queue.length >= workers + queue) return Promise.resolve("full");
    return new Promise((settle) => {
      this.#queue.push({ request, abandoned, settle });
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#threads].map((thread) => thread.terminate()));
  }

  #dispatch(): void {
    while (this.#idle.length > 0 && this.#queue.length > 0) {
      const job = this.#queue.shift()!;
      if (job.abandoned()) job.settle("abandoned");
      else this.#assign(this.#idle.pop()!, job);
    }
  }

  #assign(thread: Worker, { request, settle }: Job): void {
    const large = request.body.byteLength > RETIRE_AFTER_BYTES;
    const timer = setTimeout(() => this.#running.get(thread)?.("deadline"), this.#options.deadlineMs);
    this.#running.set(thread, (outcome) => {
      clearTimeout(timer);
      this.#running.delete(thread);
      settle(outcome);
      if (typeof outcome === "string" || large) return this.#replace(thread);
      this.#idle.push(thread);
      this.#dispatch();
    });
    thread.postMessage(request, [request.body.buffer]);
  }

  #spawn(): Promise<void> {
    const thread = new Worker(this.#options.worker, { workerData: this.#options.workerData });
    this.#threads.add(thread);
    return new Promise((resolve, reject) => {
      let ready = false;
      thread.on("message", (message: Reply | "ready") => {
        if (message !== "ready") return this.#running.get(thread)?.(message);
        ready = true;
        this.#idle.push(thread);
        this.#dispatch();
        resolve();
      });
      thread.on("error", (error) => (ready ? console.error(`A worker failed: ${error.stack}`) : reject(error)));
      thread.on("exit", () => {
        if (!ready) this.#threads.delete(thread);
        this.#running.get(thread)?.("crash");
        this.#replace(thread);
      });
    });
  }

  #replace(thread: Worker): void {
    if (!this.#threads.delete(thread)) return;
    if (this.#idle.includes(thread)) this.#idle.splice(this.#idle.indexOf(thread), 1);
    void thread.terminate();
    this.#respawn();
  }

  #respawn(): void {
    if (this.#closed) return;
    this.#spawn().catch((error: Error) => {
      console.error(`A worker could not start: ${error.message}`);
      setTimeout(() => this.#respawn(), RESTART_DELAY_MS).unref();
    });
  }
}
