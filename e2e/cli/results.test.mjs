// What the service makes, and hosts store, renders in a browser with no wasm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { engines, openPage, PATIENT } from "../harness/index.mjs";
import { startViv } from "./support.mjs";

// Each was made once by `viv transform --profile react --json`. They stand for what hosts have stored, so they are
// never made again.
const fixture = (version) => JSON.parse(readFileSync(new URL(`fixtures/result-v${version}.json`, import.meta.url)));
const service = await startViv(["serve", "--workers=1", "--cors=*"]);
after(service.stop);

const wasmRequests = (page) => page.requests.filter((path) => path.endsWith(".wasm")).length;
const shows = (page, selector, text) =>
  page.waitInFrame(([selector, text]) => document.querySelector(selector)?.textContent === text, [selector, text]);

async function openSandbox(t, engine) {
  const page = await openPage(engine);
  t.after(page.close);
  await page.run(async (limits) => {
    const { mountSandbox } = await import("vivarium-oxc");
    const { loadReactProfile } = await import("vivarium-oxc/profiles/react");
    window.sandbox = mountSandbox(box, { profile: await loadReactProfile(), ...limits });
    sandbox.onSelectionChanged(({ ref }) => (window.picked = ref));
  }, PATIENT);
  return page;
}

/** Uses the fixture's screen, picks a button in it, and only then asks for a context. */
async function useAndPick(page) {
  await shows(page, "h1", "Basket: 2 items");
  await page.clickIn("li:nth-child(2) button");
  await shows(page, "li:nth-child(2) output", "Pears 1");
  assert.equal(await page.inFrame(() => getComputedStyle(document.querySelector("h1")).letterSpacing), "3px");
  await page.waitInFrame(
    () => document.querySelector("li svg") && document.querySelector("footer")?.textContent === "6",
  );
  await page.run(() => sandbox.setSelectionMode(true));
  await page.clickIn("li:nth-child(2) button");
  await page.waitFor(() => window.picked);
  assert.equal(wasmRequests(page), 0);

  const { selection, source } = await page.run(() => sandbox.createEditContext([picked]));
  const { file, range } = selection[0];
  assert.match(
    (source.files[file].code ?? source.code).slice(range.start.offset, range.end.offset),
    /^<button [^]*<\/button>$/,
  );
  assert.equal(wasmRequests(page), 1);
}

for (const engine of engines) {
  for (const version of [1, 2]) {
    test(`${engine}: a stored result of format version ${version} renders, and loads the wasm only for a context`, async (t) => {
      const stored = fixture(version);
      assert.equal(stored.formatVersion, version);
      const page = await openSandbox(t, engine);
      await page.run((result) => sandbox.render(result), stored);
      await useAndPick(page);
    });
  }
}

test("a page renders what it fetches from the service, and refuses what it cannot render by name", async (t) => {
  const page = await openSandbox(t, "chromium");
  const render = (body, change) =>
    page.run(
      async ({ url, body, change }) => {
        const headers = { "content-type": "application/json" };
        const response = await fetch(`${url}/transform`, { method: "POST", headers, body: JSON.stringify(body) });
        await sandbox.render({ ...(await response.json()), ...change });
      },
      { url: service.url, body, change },
    );
  const stored = fixture(1);
  const body = { ...stored.source, profile: "react-tsx@0" };
  await render(body);
  await assert.rejects(render(body, { formatVersion: 3 }), /format ?version.*\b3\b/i);
  await assert.rejects(render(stored.source), /profile/);
  await assert.rejects(render({ source: "const a = ;", profile: "react" }), ({ data }) => data.diagnostics.length > 0);
  await useAndPick(page);
});
