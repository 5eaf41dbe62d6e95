// The wasm layer: where it loads, what it says when it cannot, and how it recovers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createTransformer } from "../../dist/transform.js";
import { engines, openPage } from "../harness/index.mjs";
import { link, passed, profile, transformer } from "./support.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const wasm = read("../../dist/viv.wasm");
const request = JSON.parse(read("../../wasm/tests/fixtures/request.json"));
/** What the native build gives. */
const [, , , code, map, ...modules] = JSON.parse(read("../../wasm/tests/fixtures/answer.json"));

async function transformFixture({ files, entry, standalone, profile: { name, modules: own, libraries } }, url) {
  const { createTransformer: create } = await import(url);
  const given = { name, modules: own, libraries: { spec: { libraries, autoImports: [] } } };
  const result = (await create()).transform({ files, entry }, { standalone, profile: given });
  return [result.code, result.map, ...result.linked.modules.flatMap((module) => [module.code, module.map])];
}

test("Node gives the native build's bytes", async () => {
  assert.deepEqual(await transformFixture(request, "../../dist/transform.js"), [code, map, ...modules]);
});

test("the wasm can be given in any form", async () => {
  const response = new Response(wasm, { headers: { "content-type": "application/wasm" } });
  for (const given of [wasm, new WebAssembly.Module(wasm), response, new URL("../../dist/viv.wasm", import.meta.url)]) {
    passed((await createTransformer({ wasm: given })).transform("<p />"));
  }
});

test("a wasm that is missing, or not this package's, is refused", async () => {
  await assert.rejects(createTransformer({ wasm: "no/such.wasm" }), /could not load no\/such\.wasm.*`wasm` option/);
  await assert.rejects(
    createTransformer({ wasm: wasm.subarray(0, 8) }),
    /does not match its loader: it is not Vivarium's/,
  );
  const { version } = JSON.parse(read("../../package.json"));
  const other = version.replace(/\d/, "9");
  const older = Buffer.from(wasm.toString("latin1").replaceAll(version, other), "latin1");
  await assert.rejects(createTransformer({ wasm: older }), (error) =>
    error.message.includes(`it is of version ${other}`),
  );
});

test("a wrong call throws, and names what is wrong", async () => {
  await assert.rejects(createTransformer({ url: "a" }), /Unknown key "url"/);
  const calls = [
    [["1", { minify: true }], /Unknown key "minify"/],
    [["1", { standalone: "yes" }], /"standalone".*true or false/],
    [["1", { profile: Promise.resolve(profile) }], /await it first/],
    [[undefined], /string, or \{ files, entry \}/],
    [[{ files: { "a.ts": 1 } }], /"a\.ts" must be a string/],
    [[{ files: {}, main: "a" }], /Unknown key "main"/],
  ];
  for (const [args, message] of calls)
    assert.throws(() => transformer.transform(...args), { name: "TypeError", message });
});

test("after a stack overflow there is a diagnostic, and the next call works under the same profile", () => {
  const deep = `export default ${"<a>".repeat(300)}${"</a>".repeat(300)}`;
  link(deep);
  // Calls it with ever more stack to spare, so that one call overflows inside the wasm.
  const atTheBottom = () => {
    try {
      return atTheBottom();
    } catch {
      const result = transformer.link(deep, { profile });
      if (!result.diagnostics.length) throw new Error("It did not overflow.");
      return result;
    }
  };
  const { ok, diagnostics, linked } = atTheBottom();
  assert.deepEqual([ok, diagnostics[0].code, linked], [false, "too-deep", null]);
  assert.deepEqual(link('import "icons"; export default 1').linked.libraries, [{ specifier: "icons", names: [] }]);
});

test("any number of profiles, and sources past the limit, leave it working", () => {
  const numbered = (n) => ({ name: `p${n}`, modules: { n: `export default ${n}` } });
  const profiles = Array.from({ length: 40 }, (_, n) => numbered(n));
  for (const own of [...profiles, ...profiles.toReversed()]) {
    assert.ok(
      link('export { default } from "n"', { profile: own }).linked.provided.n.includes(`=${own.name.slice(1)};`),
    );
  }
  assert.equal(transformer.transform("a;".repeat(9 << 20)).diagnostics[0].code, "too-large");
  passed(transformer.transform(""));
});

for (const engine of engines) {
  test(`${engine}: a page and a worker give the native build's bytes, and each failure names its cause`, async () => {
    const worker = `onmessage = async ({ data }) =>
      postMessage(await (${transformFixture})(data, "/dist/transform.js"))`;
    const routes = {
      "/worker.js": { body: worker },
      "/app.wasm": { body: "<!doctype html>", headers: { "Content-Type": "text/html" } },
      "/plain.wasm": { body: wasm, headers: { "Content-Type": "text/plain" } },
      "/strict.js": {
        body: `import { createTransformer } from "/dist/transform.js";
          postMessage(await createTransformer().then(() => "loaded", (error) => error.message))`,
        headers: { "Content-Security-Policy": "script-src 'self'" },
      },
    };
    const page = await openPage(engine, { routes });
    try {
      const [inWorker, blocked, inPage, missing, fallback, plain] = await page.run(async (input) => {
        const ask = (url) =>
          new Promise((resolve, reject) => {
            const thread = new Worker(url, { type: "module" });
            thread.addEventListener("message", ({ data }) => resolve(data));
            thread.addEventListener("error", reject);
            thread.postMessage(input, []);
          });
        const { createTransformer: create } = await import("vivarium-oxc/transform");
        const attempt = (url) =>
          create({ wasm: url }).then(
            (it) => it.transform("let a: 1").code,
            (error) => error.message,
          );
        const loads = [undefined, "/gone.wasm", "/app.wasm", "/plain.wasm", undefined].map(attempt);
        return Promise.all([ask("/worker.js"), ask("/strict.js"), ...loads]);
      }, request);
      assert.deepEqual(inWorker, [code, map, ...modules]);
      assert.deepEqual([inPage, plain], ["let a;", "let a;"]);
      assert.match(blocked, /'wasm-unsafe-eval'/);
      assert.match(missing, /gone\.wasm: the answer was 404/);
      assert.match(fallback, /app\.wasm, served as text\/html, is not a WebAssembly module/);
    } finally {
      await page.close();
    }
  });
}
