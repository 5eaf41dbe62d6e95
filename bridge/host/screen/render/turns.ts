// Changes to a screen happen one at a time.
import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";

export class Turns {
  #idle: Promise<unknown> = Promise.resolve();
  #controller = new AbortController();
  #waiting = 0;

  /** Whether any work is under way or queued. */
  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Runs `work` after what is under way. It should end promptly once its signal aborts. `atEnd` runs even if it never starts. */
  queue<T>(work: (signal: AbortSignal) => Promise<T>, atEnd?: () => void): Promise<T> {
    const { signal } = this.#controller;
    this.#waiting++;
    const outcome: Promise<T> = this.#idle
      .then(() => {
        signal.throwIfAborted();
        return work(signal);
      })
      .catch((error: unknown) => {
        // A host that has moved on need not await what it overtook.
        if (signal.aborted) result.catch(() => {});
        throw error;
      });
    this.#idle = outcome.catch(() => {}).then(() => this.#waiting--);
    const result = outcome.finally(atEnd);
    return result;
  }

  /** Calls off what is under way or queued, and then runs `work`. */
  overtake<T>(work: (signal: AbortSignal) => Promise<T>, atEnd?: () => void): Promise<T> {
    this.abort(new RpcError(ENDPOINT_CLOSED, "A later render took this one's place.", { superseded: true }));
    return this.queue(work, atEnd);
  }

  abort(reason: Error): void {
    this.#controller.abort(reason);
    this.#controller = new AbortController();
  }
}
