// Waits until a screen has had its data, and has done with it whatever it does at once.
import { expect, expectShape } from "../../expect.js";
import { deadline } from "../link/waiting.js";
import type { Calls } from "../calls/calls.js";

/** A timer is waited for if it is due this soon after the wait began, or after an answer came. */
const SHORT_TIMER_MS = 2000;
/** A screen that polls or ticks never rests, so only this many steps of a chain are followed. */
const MAX_ROUNDS = 10;

/** Asks the frame to wait `ms`, and when its next timer is due. The answer is the guest's word. */
type Rest = (wait: { ms: number; withinMs: number }) => Promise<unknown>;

export async function settle(
  rest: Rest,
  currentCalls: () => Calls | undefined,
  options: { timeoutMs?: number; quietMs?: number } = {},
): Promise<{ settled: boolean }> {
  expectShape(options, "the options of settled", { timeoutMs: "number", quietMs: "number" });
  const { timeoutMs = 5000, quietMs = 100 } = options;
  expect(timeoutMs >= 0 && quietMs >= 0, "timeoutMs and quietMs must be 0 or more.");
  let isOver = false;

  async function follow(): Promise<boolean> {
    const answered = () => currentCalls()?.answered ?? 0;
    let horizon = performance.now() + SHORT_TIMER_MS;
    let ms = quietMs;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const before = answered();
      const due = await rest({ ms, withinMs: horizon - performance.now() - ms });
      await currentCalls()?.whenAnswered();
      if (isOver) break;
      const hasTimer = typeof due === "number" && due >= 0;
      if (answered() !== before) horizon = performance.now() + SHORT_TIMER_MS;
      else if (!hasTimer) return true;
      ms = quietMs + (hasTimer ? Math.min(due, SHORT_TIMER_MS) : 0);
    }
    return false;
  }

  return new Promise((resolve, reject) => {
    const expire = () => {
      isOver = true;
      resolve({ settled: false });
    };
    const stopClock = deadline(timeoutMs, expire);
    follow()
      .then((settled) => resolve({ settled }), reject)
      .finally(stopClock);
  });
}
