// Keeps the product's own time limits out of tests that are not about them. Node and the pages both import this file.

/** Options for `mountSandbox`. The watchdog follows `loopGuardMs`. A test of one limit sets that one again. */
export const PATIENT = { requestTimeoutMs: 100_000, loopGuardMs: 60_000 };

/** The same for `createSandbox`. */
export const PATIENT_SCRIPTS = { bootTimeoutMs: 100_000, caps: { busyMs: 60_000, timeoutMs: 100_000 } };

/**
 * Holds back the timers of `leastMs` or more that are set from the first call on, until `self.releaseTimers()`. It is
 * for a limit that has no option, or that must not run out early. It can be passed to `page.run` and `page.inFrame`.
 * @param {number} leastMs
 */
export function holdTimers(leastMs) {
  self.heldFromMs = leastMs;
  if (self.releaseTimers) return;
  const { setTimeout, setInterval, clearTimeout } = self;
  const due = new Map();
  Object.assign(self, {
    setTimeout(task, ms, ...args) {
      const run = () => (due.delete(id), task(...args));
      const id = setTimeout(() => (ms >= self.heldFromMs ? due.set(id, run) : run()), ms);
      return id;
    },
    setInterval: (task, ms, ...args) => setInterval(() => ms >= self.heldFromMs || task(...args), ms),
    clearTimeout: (id) => (due.delete(id), clearTimeout(id)),
    releaseTimers() {
      self.heldFromMs = NaN;
      for (const run of due.values()) run();
    },
  });
}

/**
 * For a claim that compares two durations, such as "a sleep that is longer than the limit does not count". `attempt`
 * multiplies both by `pace`. A slow machine falls behind only at a quick pace, and a real fault shows at every pace.
 * @template T
 * @param {(pace: number) => Promise<T>} attempt
 * @param {(outcome: T) => boolean} keptUp
 * @returns {Promise<T>} The first outcome that kept up, or else the last.
 */
export async function atSomePace(attempt, keptUp) {
  for (let pace = 1; ; pace *= 4) {
    const outcome = await attempt(pace);
    if (pace === 16 || keptUp(outcome)) return outcome;
  }
}
