// One revision's capability calls, each with its clock. A clock stands still while a person is being asked.
import { findUncloneable } from "../../../protocol/cloneable.js";
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import { createScreenInvoker, type ScreenInvoker } from "./invoker.js";
import type { Settings } from "../options.js";
import { deadline } from "../waiting.js";

export class Calls {
  awaitedApprovals = 0;

  readonly #invoke: ScreenInvoker;
  readonly #timeoutMs: number;
  readonly #unanswered = new Set<AbortController>();

  constructor(settings: Settings) {
    this.#invoke = createScreenInvoker(settings);
    this.#timeoutMs = settings.caps.timeoutMs;
  }

  async make(name: string, params: unknown): Promise<unknown> {
    const call = new AbortController();
    const ms = this.#timeoutMs;
    const startClock = () =>
      deadline(ms, () => call.abort(new RpcError(INTERNAL_ERROR, `"${name}" gave no answer in ${ms} ms.`)));
    let stopClock = startClock();
    let isWaiting = false;
    const onWaiting = (waiting: boolean) => {
      this.awaitedApprovals += +waiting - +isWaiting;
      isWaiting = waiting;
      stopClock();
      if (!waiting && this.#unanswered.has(call)) stopClock = startClock();
    };
    this.#unanswered.add(call);
    try {
      return await this.#invoke(name, params, call.signal, onWaiting);
    } catch (error) {
      // An Error inside `data` would take its stack along.
      const { code, message, data } = error as RpcError;
      throw findUncloneable(data, "data") ? new RpcError(code, message) : error;
    } finally {
      this.#unanswered.delete(call);
      onWaiting(false);
    }
  }

  abort(): void {
    for (const call of this.#unanswered) call.abort();
  }
}
