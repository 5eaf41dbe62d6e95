// WebKit opens a tab or copies only in the task of a click, and in what that task passes its gesture on to: a window
// message, and timers for up to a second. A port does not carry it. So there the frame also posts an empty nudge to
// this window, and a call that has passed every check waits for one of the nudge's timers. A nudge permits nothing.
import { GESTURE_NUDGE } from "../protocol/ready-made.js";

const CHANCES_MS = [20, 60, 150, 400, 900];

let timers: ReturnType<typeof setTimeout>[] = [];
const waiting: (() => void)[] = [];

function onMessage({ data }: MessageEvent): void {
  if (data !== GESTURE_NUDGE || waiting.length) return;
  timers.forEach(clearTimeout);
  timers = CHANCES_MS.map((ms) =>
    setTimeout(() => {
      timers.shift();
      for (const act of waiting.splice(0)) act();
    }, ms),
  );
}

/** However often it is called, the page gets one listener. */
export function listenForGestures(): void {
  globalThis.addEventListener?.("message", onMessage);
}

/** Runs `act` with the frame's latest gesture if there is one to be had, and otherwise at once. */
export function withGesture(act: () => unknown): Promise<unknown> {
  return new Promise((resolve) => {
    const run = () => resolve((async () => act())());
    if (timers.length) waiting.push(run);
    else run();
  });
}
