import { after, before, describe } from "node:test";
import { engines, openPage } from "../harness/index.mjs";

/**
 * Declares a suite for each engine. Its page has the exports of `vivarium-oxc/script` as globals, and also a warm
 * `sandbox`, and `run(code, options)` to use it.
 */
export function inEachEngine(title, declare, which = engines) {
  for (const engine of which) {
    describe(`${title} in ${engine}`, () => {
      const context = { engine, run: (fn, arg) => context.page.run(fn, arg) };
      before(async () => {
        context.page = await openPage(engine);
        await prepare(context.page);
      });
      after(() => context.page?.close());
      declare(context);
    });
  }
}

export function prepare(page) {
  return page.run(async () => {
    Object.assign(window, await import("vivarium-oxc/script"));
    Object.assign(window, await import("/repo/e2e/harness/clocks.js"));
    window.sandbox = createSandbox({ ...PATIENT_SCRIPTS, warm: true });
    window.run = (code, options) => sandbox.run({ code, ...options });
    /** A value, or else the result's status and error, so that a failed assertion shows the cause. */
    window.valueOfRun = async (code, options) => {
      const { status, value, error } = await run(code, options);
      return status === "ok" ? value : { status, error };
    };
    window.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    /** Runs `job` while the host's timers of `leastMs` or more, such as its wait for a sign of life, cannot run out. */
    window.unhurried = (leastMs, job) => (holdTimers(leastMs), job().finally(releaseTimers));
    window.deferred = () => {
      const parts = {};
      return Object.assign(new Promise((resolve) => (parts.resolve = resolve)), parts);
    };
    await sandbox.ready;
  });
}
