import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { createTransformer } from "vivarium-oxc/transform";
import { root } from "../../scripts/lib/run.mjs";
import { until } from "../harness/process.mjs";
import { call, health, openapi, post, seen, violations } from "./contract.mjs";
import { folder, sourceOfSize, startViv, viv } from "./support.mjs";

const ORIGIN = "http://127.0.0.1:1";
const service = await startViv(["serve", "--max-body-bytes=500000", "--cache-bytes=100000", `--cors=${ORIGIN}`]);
after(service.stop);
const { url } = service;
const source = 'export default function App({ api }) { return <p onClick={() => api.invoke("a.b")}>😀</p>; }';

test("it listens on loopback, and a second one on that port says why it cannot", async () => {
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  const { code, stderr } = await viv(["serve", "--port", new URL(url).port]);
  assert.equal(code, 2);
  assert.match(stderr, /^error: .*the port is in use.*\n$/);
});

test("it answers with the library's own result", async () => {
  const [transformer, profile] = await Promise.all([createTransformer(), loadReactProfile()]);
  const files = { "main.tsx": 'export { default } from "./App";', "App.tsx": source };
  const own = { name: "own@1", modules: { kit: "export const one = 1;" } };
  const mount = 'import { one } from "kit";\nexport default function mount(root) { root.append(one); }';
  for (const [body, input, options] of [
    [{ source }, source, {}],
    [{ source, filename: "A.jsx", standalone: true }, source, { filename: "A.jsx", standalone: true }],
    [{ source, profile: "react-tsx@0" }, source, { profile }],
    [{ files, entry: "main.tsx", profile: "react" }, { files, entry: "main.tsx" }, { profile }],
    [{ source: mount, profile: own }, mount, { profile: own }],
  ]) {
    const { status, json } = await post(url, body);
    assert.deepEqual(json, JSON.parse(JSON.stringify(transformer.transform(input, options))));
    assert.equal(status, 200);
  }
});

test("it never runs the code", async () => {
  const mark = join(folder(), "ran");
  const writes = `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(mark)}, "");
    export default () => null;`;
  for (const profile of [null, "react"]) assert.equal((await post(url, { source: writes, profile })).status, 200);
  assert.equal(existsSync(mark), false);
});

test("bad source gets 422 with diagnostics, and harms no request beside it", async () => {
  const bad = ["const a = ;", `export default ${"(".repeat(200_000)}`, `export default ${"<a>".repeat(50_000)}`];
  const replies = await Promise.all(
    bad.flatMap((text) => [text, `${source}//${text.length}`]).map((source) => post(url, { source })),
  );
  assert.deepEqual(
    replies.map(({ status }) => status),
    [422, 200, 422, 200, 422, 200],
  );
  assert.equal(replies[0].json.diagnostics[0].range.start.offset, 10);
});

test("a bad request gets 400 and its cause", async () => {
  for (const [body, cause] of [
    [{}, /either "source" or "files"/],
    [{ source, files: { "a.tsx": "" } }, /either/],
    [{ source: 1 }, /"source" must be a string/],
    [{ source, fileName: "a.tsx" }, /Unknown field "fileName"/],
    [{ source, entry: "a.tsx" }, /"entry" goes with "files"/],
    [{ files: { "a.tsx": 1 } }, /"files" must be/],
    [{ source, profile: "vue" }, /"profile" must be/],
    [{ source, profile: { name: "own", transform: "code => code" } }, /"profile" must be/],
  ]) {
    const { status, json } = await post(url, body);
    assert.equal(status, 400);
    assert.match(json.error.message, cause);
    assert.notEqual(violations(openapi.components.schemas.Request, body), "", "the OpenAPI file allows it");
  }
  for (const body of ["", "{", "[]", "null", new Uint8Array([0xc3, 0x28])])
    assert.equal((await post(url, body)).status, 400);
  assert.equal((await fetch(`${url}/nowhere`)).status, 404);
  const wrong = await fetch(`${url}/transform`);
  assert.deepEqual([wrong.status, wrong.headers.get("allow")], [405, "POST"]);
});

test("a body past the limit gets 413, with or without a declared length", async () => {
  const body = JSON.stringify({ source: "x".repeat(600_000) });
  assert.equal((await post(url, body)).status, 413);
  assert.equal((await post(url, new Blob([body]).stream())).status, 413);
});

test("it applies a reply, and keeps that answer apart from a transform's", async () => {
  const apply = (body) => call(url, "POST", "/apply", body);
  const reply = { command: "str_replace", old_str: "😀", new_str: "Hi" };
  const { status, json } = await apply({ source, reply });
  assert.deepEqual([status, json.source], [200, source.replace("😀", "Hi")]);
  assert.equal((await post(url, { source, reply })).status, 400);
  const several = await apply({ files: { "a.tsx": source, "b.ts": "1" }, entry: "a.tsx", reply });
  assert.deepEqual(several.json.source, { files: { "a.tsx": json.source, "b.ts": "1" }, entry: "a.tsx" });
  const unfit = await apply({ source: json.source, reply });
  assert.deepEqual([unfit.status, unfit.json.diagnostics[0].code], [422, "reply-not-found"]);
  assert.match((await apply({ source })).json.error.message, /"reply"/);
  assert.equal((await apply({ reply: "a".repeat(600_000) })).status, 413);
});

test("the cache answers a repeat, tells options apart, and keeps to its size", async () => {
  const cache = async (body) => (await post(url, body)).headers.get("x-cache");
  const first = { source: sourceOfSize(500, -1) };
  assert.deepEqual(
    [await cache(first), await cache(first), await cache({ ...first, standalone: true })],
    ["miss", "hit", "miss"],
  );
  for (let seed = 0; seed < 60; seed++) await post(url, { source: sourceOfSize(500, seed) });
  const { bytes } = (await health(url)).cache;
  assert.ok(bytes > 50_000 && bytes <= 100_000, `${bytes} bytes`);
  assert.equal(await cache(first), "miss");
});

test("only the origins in --cors may read its answers", async () => {
  const allowed = async (origin) =>
    (await fetch(`${url}/transform`, { method: "OPTIONS", headers: { origin } })).headers.get(
      "access-control-allow-origin",
    );
  assert.deepEqual([await allowed(ORIGIN), await allowed("http://127.0.0.1:2")], [ORIGIN, null]);
});

test("a transform is stopped at --deadline-ms", async (t) => {
  const hasty = await startViv(["serve", "--workers=1", "--deadline-ms=1"]);
  t.after(hasty.stop);
  const { status, json } = await post(hasty.url, { source: sourceOfSize(900_000) });
  assert.deepEqual([status, json.diagnostics[0].code], [422, "deadline"]);
});

test("a job that hangs or kills its thread harms no other, and a full queue gets 503", async (t) => {
  // No source is known to hang the transformer, so the service's own code runs here over a worker that can.
  const outdir = folder({
    "server.js": `export * from ${JSON.stringify(join(root, "wasm/node/service/server.ts"))};`,
    "worker.js": `import { workerData } from "node:worker_threads";
      import { answerJobs } from ${JSON.stringify(join(root, "wasm/node/service/jobs.ts"))};
      answerJobs(({ input }) => {
        if (input === "hang") for (;;) Atomics.store(workerData, 1, 1);
        if (input === "die") process.exit(1);
        if (input.startsWith("wait")) Atomics.wait(workerData, 0, 0);
        const capabilities = { names: [], computed: false };
        return { ok: true, code: input, map: "", sites: [], imports: [], capabilities, diagnostics: [], filenames: [] };
      });`,
  });
  const entryPoints = ["server.js", "worker.js"].map((name) => join(outdir, name));
  await build({ entryPoints, outdir, bundle: true, platform: "node", format: "esm", outExtension: { ".js": ".mjs" } });
  const { startService } = await import(pathToFileURL(join(outdir, "server.mjs")));
  const gate = new Int32Array(new SharedArrayBuffer(8));
  const DEADLINE_MS = 123_456;
  const start = async (options) => {
    const limits = { maxBodyBytes: 1e6, cacheBytes: 0, deadlineMs: DEADLINE_MS, drainMs: 0 };
    const shared = { ...limits, host: "127.0.0.1", port: 0, corsOrigins: [], version: "0" };
    const started = await startService({ ...shared, worker: join(outdir, "worker.mjs"), workerData: gate, ...options });
    t.after(started.stop);
    return started.url;
  };

  // The test runs the hanging job's deadline out, so that no other job has to beat a clock.
  const timers = t.mock.method(globalThis, "setTimeout").mock;
  const single = await start({ workers: 1, queue: 10 });
  const hanging = post(single, { source: "hang" });
  await until(() => Atomics.load(gate, 1));
  const others = ["one", "die", "two"].map((source) => post(single, { source }));
  await until(async () => (await health(single)).queued === 3);
  const [expire] = timers.calls.find(({ arguments: [, ms] }) => ms === DEADLINE_MS).arguments;
  expire();
  const replies = await Promise.all([hanging, ...others]);
  const outcomes = replies.map(({ status, json }) => `${status} ${json.code || json.diagnostics[0].code}`);
  assert.deepEqual(outcomes, ["422 deadline", "200 one", "422 crash", "200 two"]);

  const narrow = await start({ workers: 1, queue: 1 });
  const accepted = ["wait 1", "wait 2"].map((source) => post(narrow, { source }));
  await until(async () => (await health(narrow)).queued === 1);
  const refused = await post(narrow, { source: "three" });
  assert.equal((await call(narrow, "POST", "/apply", { reply: "" })).status, 503);
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  assert.deepEqual([refused.status, refused.headers.get("retry-after")], [503, "1"]);
  assert.deepEqual(
    (await Promise.all(accepted)).map(({ status }) => status),
    [200, 200],
  );
});

test("it serves its OpenAPI file, and every answer in it has been seen", async () => {
  assert.deepEqual((await call(url, "GET", "/openapi.json")).json, openapi);
  const described = Object.entries(openapi.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { responses }]) =>
      Object.keys(responses).map((status) => `${method} ${path} ${status}`),
    ),
  );
  assert.deepEqual([...seen].sort(), described.sort());
});

test("on SIGTERM it takes no new connection, and finishes what it has accepted", async () => {
  const uploads = [1, 2, 3, 4].map(() =>
    request(`${url}/transform`, { method: "POST", headers: { expect: "100-continue" } }),
  );
  await Promise.all(uploads.map((upload) => once(upload, "continue")));
  const stopped = service.stop();
  await service.printed(/Stopping/);
  await assert.rejects(once(request(`${url}/healthz`, { agent: false }).end(), "response"), { code: "ECONNREFUSED" });

  const results = uploads.map(async (upload, seed) => {
    const [response] = await once(upload.end(JSON.stringify({ source: sourceOfSize(100_000, seed) })), "response");
    return (await json(response)).ok;
  });
  assert.deepEqual(await Promise.all(results), [true, true, true, true]);
  assert.equal((await stopped).code, 0);
});
