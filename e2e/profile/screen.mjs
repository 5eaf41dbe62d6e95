// One page with one sandbox under the React profile, for a file of tests to share.
import assert from "node:assert/strict";
import { openPage, PATIENT } from "../harness/index.mjs";

export async function openScreen(engine = "chromium", site = {}) {
  const page = await openPage(engine, site);
  const screen = {
    page,
    /** Replaces the sandbox. `profile` are the options of `loadReactProfile`. */
    mount: (options = {}, profile = {}) =>
      page.run(
        async ({ options, profile }) => {
          const { mountSandbox } = await import("vivarium-oxc");
          const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
          self.sandbox?.destroy();
          self.faults = [];
          self.sandbox = mountSandbox(document.getElementById("box"), {
            profile: await loadReactProfile(profile),
            ...options,
          });
          self.sandbox.onFault(({ kind, message }) => self.faults.push(`${kind}: ${message}`));
        },
        { options: { ...PATIENT, ...options }, profile },
      ),
    /** Renders a new app, and gives its diagnostics' messages. */
    render: (source, options = { fresh: true }) =>
      page.run(
        async ({ source, options }) => (await self.sandbox.render(source, options)).diagnostics.map((d) => d.message),
        { source, options },
      ),
    /** Takes the faults so far. The round trip lets those that were already sent arrive. */
    faults: () => page.run(async () => (await self.sandbox.listIds(), self.faults.splice(0))),
    async assertClean() {
      assert.deepEqual(await screen.faults(), []);
    },
    /** Computed styles, by name. */
    style: (selector, ...names) =>
      page.inFrame(
        ({ selector, names }) => names.map((name) => getComputedStyle(document.querySelector(selector))[name]),
        { selector, names },
      ),
    text: (selector) => page.inFrame((selector) => document.querySelector(selector)?.textContent, selector),
    /** Waits for an element, and for that text in it. */
    sees: (selector, text = "") =>
      page.waitInFrame(
        ({ selector, text }) =>
          Array.from(document.querySelectorAll(selector)).some((e) => e.textContent.includes(text)),
        { selector, text },
      ),
    gone: (selector) => page.waitInFrame((selector) => !document.querySelector(selector), selector),
    /** The names of the profile's assets that the page has downloaded. */
    assets: () => page.requests.flatMap((path) => /profiles\/react\/(.+)-\w+\.js$/.exec(path)?.[1] ?? []),
  };
  await screen.mount();
  return screen;
}
