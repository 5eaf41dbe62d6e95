// A sandbox's capability calls, each with its clock. A clock stands still while a person is being asked.
import { findUncloneable } from "../../../protocol/cloneable.js";
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import { programsOfCalls } from "../../network/known.js";
import type { Build } from "../compiler/build.js";
import { createScreenInvoker, type ScreenInvoker } from "./invoker.js";
import type { Settings } from "../options.js";
import { deadline } from "../link/waiting.js";

/** Where a call comes from. All but the frame is the guest's word. */
export interface Origin {
  frame: object;
  revision: number;
  /** That of its message. */
  id: unknown;
}

export class Calls {
  /** How many calls have ended, in any way. */
  answered = 0;

  readonly #settings: Settings;
  /** Each revision has its own run id, and counts its calls from 0. */
  readonly #invokers = new WeakMap<object, ScreenInvoker>();
  readonly #unanswered = new Map<AbortController, Origin>();
  /** Those of them that wait for a person. */
  readonly #asking = new Set<AbortController>();
  readonly #watchers = new Set<() => void>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get awaitedApprovals(): number {
    return this.#asking.size;
  }

  async make(
    revision: { id: number; build: Build },
    message: Omit<Origin, "revision">,
    name: string,
    params: unknown,
  ): Promise<unknown> {
    const invoke = this.#invokers.get(revision) ?? createScreenInvoker(this.#settings);
    this.#invokers.set(revision, invoke);
    const call = new AbortController();
    programsOfCalls.set(call.signal, revision.build.program);
    const ms = this.#settings.caps.timeoutMs;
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
    this.#unanswered.set(call, { ...message, revision: revision.id });
    try {
      return await invoke(name, params, call.signal, onWaiting);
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
    const open = [...this.#unanswered.keys()];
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

  abort(isUnwanted: (origin: Origin) => boolean): void {
    for (const [call, origin] of this.#unanswered) if (isUnwanted(origin)) call.abort();
  }
}
