// The frame's half of waiting for a screen to settle.
import { dueTimes } from "./ownership/timers.js";
import { later } from "./state.js";

/**
 * Waits `ms` on the frame's own clock, so that a slow frame has done what was due by then. Resolves to the time until
 * generated code's next timer, or to null if none is due within `withinMs`.
 */
export async function rest({ ms, withinMs }: { ms: number; withinMs: number }): Promise<number | null> {
  const sleep = (delay: number) => new Promise<void>((resolve) => later(resolve, delay));
  await sleep(ms);
  // A render that an overdue timer has just asked for is a task of its own.
  await sleep(0);
  let next = Infinity;
  for (const due of dueTimes.values()) next = Math.min(next, due - performance.now());
  return next <= withinMs ? Math.max(next, 0) : null;
}
