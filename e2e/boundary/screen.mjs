// One host page with one sandbox at a time, for tests that read what generated code logged and what it was told.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { openPage, PATIENT, until } from "../harness/index.mjs";

/** Generated code that shows `markup`, and then runs `script` with `root`, `api` and `$`. */
export const plain = (markup, script = "") => `export default async function mount(root, api) {
  const $ = (selector) => root.querySelector(selector); root.innerHTML = ${JSON.stringify(markup)};
${script}
}`;

/** After a wait that ran out, an assertion on the last value says more than the timeout does. */
function unlessLate(error) {
  if (!error.message.startsWith("Waited")) throw error;
}

/** `always` are options for every `mount`. */
export function createScreen(engine, site, always = {}) {
  const screen = {
    engine,
    async open() {
      screen.page = await openPage(engine, site);
    },
    /** Replaces the sandbox. `grant(vivarium, registry)` runs in the host page first. */
    async mount(given) {
      const { react, grant, ...options } = { ...always, ...given };
      await screen.page.run(async () => {
        window.sandbox?.destroy();
        window.vivarium = await import("vivarium-oxc");
        window.registry = new window.vivarium.CapabilityRegistry();
      });
      if (grant) await screen.page.run(`() => void (${grant})(vivarium, registry)`);
      await screen.page.run(
        async ({ react, options }) => {
          const profile = react ? await (await import("vivarium-oxc/profiles/react")).loadReactProfile() : undefined;
          const { vivarium, registry } = window;
          window.sandbox = vivarium.mountSandbox(document.querySelector("#box"), { registry, profile, ...options });
          window.sandbox.onFault((fault) => window.faults.push(fault));
        },
        { react, options: { ...PATIENT, ...options } },
      );
    },
    /** Renders `source` with an empty `log` in its frame, and forgets earlier faults. */
    async render(source) {
      await screen.page.run(async (text) => {
        window.faults = [];
        await window.sandbox.render(text, { fresh: true });
      }, `const log = (self.log = []); ${source}`);
    },
    async show(source, options) {
      await screen.mount(options);
      await screen.render(source);
    },
    /** Waits until `read` gives `expected`, and fails with the difference if it never does. */
    async becomes(read, expected) {
      let actual;
      await until(async () => isDeepStrictEqual((actual = await read()), expected)).catch(unlessLate);
      assert.deepEqual(actual, expected);
    },
    logs: (expected) => screen.becomes(() => screen.page.inFrame(() => self.log), expected),
    faults: () => screen.page.run(() => window.faults),
    /** Waits for a fault of that kind whose message matches, and checks that there has been no `error`. */
    async reports(pattern, kind = "blocked") {
      let faults;
      const matches = (fault) => fault.kind === kind && pattern.test(fault.message);
      await until(async () => (faults = await screen.faults()).some(matches)).catch(unlessLate);
      assert.ok(faults.some(matches), `no ${kind} fault like ${pattern} in ${JSON.stringify(faults)}`);
      assert.deepEqual(
        faults.filter((fault) => fault.kind !== kind && /error|unhandled/.test(fault.kind)),
        [],
      );
      return faults.find(matches);
    },
  };
  return screen;
}
