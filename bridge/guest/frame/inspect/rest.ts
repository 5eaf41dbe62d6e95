// The frame's half of waiting for a screen to settle.
import { hasOpenCalls } from "../link.js";
import { dueTimes } from "../ownership/timers.js";
import { later } from "../state.js";

/** A timer that is due later than this stands for no request. */
const LOADING_MS = 5000;

/** Whether generated code is waiting for an answer, or for a timer that may bring its data. */
export function isLoading(): boolean {
  const soon = performance.now() + LOADING_MS;
  return hasOpenCalls() || Array.from(dueTimes.values()).some((due) => due < soon);
}

/**
 * Waits `ms` on the frame's own clock, so that a slow frame has done what was due by then. Resolves to the time until
 * generated code's next timer, or to null if none has fired meanwhile and none is due within `withinMs`.
 */
export async function rest({ ms, withinMs }: { ms: number; withinMs: number }): Promise<number | null> {
  const pending = [...dueTimes.keys()];
  await new Promise<void>((resolve) => later(resolve, ms));
  // A renderer may work in a task of its own, which an overdue timer can overtake.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
  let next = Infinity;
  for (const due of dueTimes.values()) next = Math.min(next, due - performance.now());
  if (next <= withinMs) return Math.max(next, 0);
  return pending.every((id) => dueTimes.has(id)) ? null : 0;
}
