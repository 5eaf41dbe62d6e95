// Waits until a screen has had its data, and has done with it whatever it does at once.
import { expect, expectShape } from "../../expect.js";
import { deadline } from "../link/waiting.js";
import type { Calls } from "../calls/calls.js";
import { extend } from "../link/extend.js";
import type { Parts } from "../parts.js";
import type { SettleOptions } from "../types.js";

/** A timer is waited for if it is due this soon after the wait began, or after an answer came. */
const SHORT_TIMER_MS = 2000;
/** A screen that polls or ticks never rests, so only this many steps of a chain are followed. */
const MAX_ROUNDS = 10;

export async function settle(
  parts: Parts,
  currentCalls: () => Calls | undefined,
  options: SettleOptions = {},
): Promise<{ settled: boolean }> {
  expectShape(options, "the options of settled", { timeoutMs: "number", quietMs: "number", still: "boolean" });
  const { timeoutMs = 5000, quietMs = 100, still = true } = options;
  expect(timeoutMs >= 0 && quietMs >= 0, "timeoutMs and quietMs must be 0 or more.");
  let isOver = false;

  async function follow(): Promise<boolean> {
    const answered = () => currentCalls()?.answered ?? 0;
    let horizon = performance.now() + SHORT_TIMER_MS;
    let ms = quietMs;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const [before, frame] = [answered(), extend(parts.connection)];
      const resting = frame.send("rest", { ms, withinMs: horizon - performance.now() - ms });
      const [due, isStill] = await Promise.all([resting, !still || frame.send("isStill", ms)]);
      await currentCalls()?.whenAnswered();
      if (isOver) break;
      const hasTimer = typeof due === "number" && due >= 0;
      if (answered() !== before) horizon = performance.now() + SHORT_TIMER_MS;
      else if (!hasTimer && isStill) return true;
      // Only the time limit ends the wait for a screen that moves.
      else if (!hasTimer) round--;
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
