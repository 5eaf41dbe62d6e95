// The transform against its peers, in Node and in Chromium, and how its cost grows with the source.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { createTransformer } from "../dist/transform.js";
import { closeBrowser, openPage } from "../e2e/harness/index.mjs";
import { readExamples } from "../scripts/lib/examples.mjs";
import { root } from "../scripts/lib/run.mjs";
import { contenders, OURS, race, SUCRASE } from "./lib/race.mjs";
import { atLeast, atMost, progress, runAlone, summarize } from "./lib/summary.mjs";

const PEERS = join(root, "bench/node_modules");
const CASES = ["node", "chromium", "scaling"];

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function transform({ quick, files: paths, only, rounds = quick ? 3 : 7 } = {}) {
  const cases = only?.split(",") ?? CASES;
  const unknown = cases.find((name) => !CASES.includes(name));
  if (unknown) throw new Error(`The transform benchmark has no case "${unknown}". It has: ${CASES.join(", ")}.`);
  const all = paths?.map(readFile) ?? corpus();
  const files = quick && !paths ? all.filter((_, index) => index % 4 === 0) : all;
  const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);

  const rows = [];
  if (cases.includes("node")) rows.push(...compare("Node", await inNode(files, rounds)));
  if (cases.includes("chromium")) rows.push(...compare("Chromium", await inChromium(files, rounds)));
  if (cases.includes("scaling")) rows.push(...(await scaling(rounds)));
  return {
    title: "Transform",
    method:
      `${files.length} ${paths ? "files of yours" : "TSX files over 3 KB from ra-ui-materialui"}, ` +
      `${Math.round(bytes / 1000)} KB in all, each turned into an ES module with the automatic JSX runtime and a ` +
      `source map. After 1.5 s of warming up, the transformers take turns for ${rounds} rounds; a ratio is the ` +
      "median of the rounds' ratios. Vivarium runs with `standalone`, so it also numbers every site, writes the ids " +
      "into the code, checks scopes for early errors, and lists imports and capabilities. Nothing is cached. " +
      "For scaling, one example is repeated to 0.4 and 4 MB; memory is what a new instance of the wasm grows by.",
    unfair: [
      "Loading is left out, and there Sucrase wins: it is a tenth of the download.",
      "Vivarium and Sucrase splice the text, while the others print the whole tree again and can target older engines.",
      "Sucrase's and Babel's maps are objects that nobody turns into JSON.",
      "esbuild-wasm runs on the calling thread, and pays for an asynchronous call on each file.",
    ],
    rows,
  };
}

/** @param {string} path */
function readFile(path) {
  return { name: basename(path), text: readFileSync(path, "utf8") };
}

function corpus() {
  const folder = join(PEERS, "ra-ui-materialui/src");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".tsx"));
  return names
    .sort()
    .map((name) => readFile(join(folder, name)))
    .filter(({ text }) => text.length > 3072);
}

/** @type {(place: string, times: Record<string, number[]>) => import("./lib/summary.mjs").Row[]} */
function compare(place, times) {
  const speed = (name, against) => times[against].map((ms, round) => ms / times[name][round]);
  const names = Object.keys(times);
  const against = (name, peer) => summarize(`${place}: speed of ${name} / ${peer}`, speed(name, peer), "x");
  return [
    ...names.map((name) => summarize(`${place}: ${name}`, times[name], "ms")),
    ...names
      .filter((name) => name.startsWith(OURS))
      .map((name) => atLeast(against(name, SUCRASE), place === "Node" && name === OURS ? 4 : 3.5)),
    ...names
      .filter((name) => !name.startsWith(OURS) && name !== SUCRASE)
      .map((peer) => atLeast(against(OURS, peer), 1)),
  ];
}

async function inNode(files, rounds) {
  progress("transform: Node");
  // esbuild-wasm's entry for Node starts a child process. Its entry for browsers stays on this thread.
  globalThis.self ??= globalThis;
  const esbuild = await import("esbuild-wasm/esm/browser.js").then((module) => module.default ?? module);
  const wasmModule = await WebAssembly.compile(readFileSync(join(PEERS, "esbuild-wasm/esbuild.wasm")));
  await esbuild.initialize({ wasmModule, worker: false });
  const modules = {
    transformer: await createTransformer(),
    sucrase: await import("sucrase"),
    swc: (await import("@swc/wasm")).default,
    babel: (await import("@babel/standalone")).default,
    esbuild,
  };
  return race(contenders(modules, files), files, rounds).finally(() => esbuild.stop());
}

async function inChromium(files, rounds) {
  progress("transform: Chromium");
  const stdin = { contents: 'export { transform } from "sucrase"', resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const routes = { "/sucrase.js": { body: outputFiles[0].text }, "/files.json": { body: JSON.stringify(files) } };
  const page = await openPage("chromium", { routes });
  // The harness's browser does not keep Node alive, and `page.run` would time out on a long race.
  const alive = setInterval(() => {}, 1000);
  try {
    return await page.playwright.evaluate(async (count) => {
      const peers = "/repo/bench/node_modules";
      const swc = await import(`${peers}/@swc/wasm-web/wasm.js`);
      await swc.default();
      const esbuild = await import(`${peers}/esbuild-wasm/esm/browser.js`);
      await esbuild.initialize({ wasmURL: `${peers}/esbuild-wasm/esbuild.wasm`, worker: false });
      await import(`${peers}/@babel/standalone/babel.min.js`);
      const transformer = await (await import("vivarium-oxc/transform")).createTransformer();
      const modules = { transformer, sucrase: await import("/sucrase.js"), swc, esbuild, babel: globalThis.Babel };
      const texts = await (await fetch("/files.json")).json();
      const racing = await import("/repo/bench/lib/race.mjs");
      return racing.race(racing.contenders(modules, texts), texts, count);
    }, rounds);
  } finally {
    clearInterval(alive);
    await page.close();
    await closeBrowser("chromium");
  }
}

async function scaling(rounds) {
  progress("transform: scaling");
  const { source } = readExamples().find(({ name }) => name === "sales-dashboard");
  const body = source.replace(/^import [^;]+;/gm, "").replace("export default ", "");
  const copies = Math.ceil(400_000 / body.length);
  const repeated = (count) => Array.from({ length: count }, (_, n) => `function part${n}() {${body}}\n`).join("");
  const texts = [repeated(copies), repeated(copies * 10)].map((text) => Buffer.from(text).toString());
  const run = (transformer, text) => {
    const { ok, diagnostics, code, map } = transformer.transform(text, { standalone: true });
    if (!ok) throw new Error(diagnostics[0].message);
    return code.length + map.length;
  };

  const memory = [];
  for (const text of texts) {
    const { transformer, bytes } = await watchedTransformer();
    const before = bytes();
    run(transformer, text);
    memory.push((bytes() - before) / 1e6);
  }
  const transformer = await createTransformer();
  const sizes = { small: () => run(transformer, texts[0]), large: () => run(transformer, texts[1]) };
  const { small, large } = await race(sizes, [{ name: "scaling" }], rounds);
  return [
    summarize("scaling: time for 4 MB", large, "ms"),
    atMost(
      summarize(
        "scaling: time, ten times the source",
        large.map((ms, round) => ms / small[round]),
        "x",
      ),
      12,
    ),
    { name: "scaling: memory for 4 MB", value: memory[1], unit: "MB" },
    atMost({ name: "scaling: memory, ten times the source", value: memory[1] / memory[0], unit: "x" }, 12),
  ];
}

/** A transformer on an instance of its own, and the size of that instance's memory. */
async function watchedTransformer() {
  const { instantiate } = WebAssembly;
  let instance;
  WebAssembly.instantiate = async (...args) => (instance = await instantiate(...args));
  try {
    const transformer = await createTransformer({ wasm: readFileSync(join(root, "dist/viv.wasm")) });
    return { transformer, bytes: () => instance.exports.memory.buffer.byteLength };
  } finally {
    WebAssembly.instantiate = instantiate;
  }
}

await runAlone(import.meta.url, transform);
