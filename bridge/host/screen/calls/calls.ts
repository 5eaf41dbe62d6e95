// One revision's capability calls, each with its clock. A clock stands still while a person is being asked.
import { findUncloneable } from "../../../protocol/cloneable.js";
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import { createScreenInvoker, type ScreenInvoker } from "./invoker.js";
import type { Settings } from "../options.js";
import { deadline } from "../link/waiting.js";

export class Calls {
  /** How many calls have ended, in any way. */
  answered = 0;

  readonly #invoke: ScreenInvoker;
  readonly #timeoutMs: number;
  readonly #unanswered = new Set<AbortController>();
  /** Those of them that wait for a person. */
  readonly #asking = new Set<AbortController>();
  readonly #watchers = new Set<() => void>();

  constructor(settings: Settings) {
    this.#invoke = createScreenInvoker(settings);
    this.#timeoutMs = settings.caps.timeoutMs;
  }

  get awaitedApprovals(): number {
    return this.#asking.size;
  }

  async make(name: string, params: unknown): Promise<unknown> {
    const call = new AbortController();
    const ms = this.#timeoutMs;
    const startClock = () =>
      deadline(ms, () => call.abort(new RpcError(INTERNAL_ERROR, `"${name}" gave no answer in ${ms} ms.`)));
    let stopClock = startClock();
    const onWaiting = (waiting: boolean) => {
      if (waiting) this.#asking.add(call);
      else this.#asking.delete(call);
      stopClock();
      if (!waiting && this.#unanswered.has(call)) stopClock = startClock();
      // Not at once: a host may answer its own question without a person.
      for (const check of this.#watchers) setTimeout(check);
    };
    this.#unanswered.add(call);
    try {
      return await this.#invoke(name, params, call.signal, onWaiting);
    } catch (error) {
      // An Error inside `data` would take its stack along.
      const { code, message, data } = error as RpcError;
      throw findUncloneable(data, "data") ? new RpcError(code, message) : error;
    } finally {
      this.answered++;
      this.#unanswered.delete(call);
      onWaiting(false);
    }
  }

  /** Resolves once the calls that are open now have ended, or wait for a person. */
  whenAnswered(): Promise<void> {
    const open = [...this.#unanswered];
    return new Promise((resolve) => {
      const check = () => {
        if (open.some((call) => this.#unanswered.has(call) && !this.#asking.has(call))) return;
        this.#watchers.delete(check);
        resolve();
      };
      this.#watchers.add(check);
      check();
    });
  }

  abort(): void {
    for (const call of this.#unanswered) call.abort();
  }
}
