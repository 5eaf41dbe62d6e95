// The size of `vivarium-oxc/script`, and its speed against a bare worker in the same kind of frame.
//   node bench/script.mjs        (after a build; VIV_ENGINES=chromium narrows the browsers)
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { closeBrowser, engines, openPage } from "../e2e/harness/index.mjs";
import { embed, TARGET } from "../scripts/lib/embed.mjs";
import { root } from "../scripts/lib/run.mjs";

const MAX_RATIO = 1.5;
const CORE = 'export { createSandbox, defineFunctions } from "./bridge/host/script/index.ts";';

/**
 * Leaves the worker and the relay out of a bundle, since each has a target of its own.
 * @type {import("esbuild").Plugin}
 */
const withoutGuest = {
  name: "without-guest",
  setup: (bundler) => bundler.onResolve({ filter: /^embed:.*\/worker\// }, () => ({ path: "guest", external: true })),
};

/** @param {{ rounds?: number }} [options] */
export default async function script({ rounds = 15 } = {}) {
  const rows = [
    await size("core: createSandbox and defineFunctions, less the two below", CORE, 8.5, [withoutGuest]),
    await size("worker runtime", 'import "./bridge/guest/worker/index.ts";', 2.4),
    await size("frame relay", 'import "./bridge/guest/worker/relay.ts";', 0.5),
    await size("all three, as a host bundles them", CORE),
    await size("every export", 'export * from "./bridge/host/script/index.ts";'),
  ];
  const routes = { "/open.js": { body: await bundle('export * from "./bridge/host/frame/open.ts";') } };
  for (const engine of engines) {
    const page = await openPage(engine, { routes });
    await page.run(setUp);
    for (const [name, count] of Object.entries({ call: 1000, "warm run": 5, "cold run": 5 })) {
      const samples = [];
      // The first round warms both sides up.
      for (let round = 0; round <= rounds; round++) samples.push(await page.run(timeBoth, { name, count, round }));
      rows.push(...speed(`${engine}: a ${name}`, samples.slice(1)));
    }
    await page.close();
    await closeBrowser(engine);
  }
  return {
    title: "Scripts",
    method:
      "Sizes are minified by esbuild and gzipped at level 9; a KB is 1,000 bytes. A call is one of 1,000 in a row, " +
      "with a small object both ways, timed inside the worker. A run is in a new worker, 50 ms after the last, and " +
      "returns a number. The peer is a bare worker in the same nested frame, with a MessageChannel to the page. " +
      `Both take turns for ${rounds} rounds; a ratio is the median of the rounds' ratios, with its quartiles.`,
    unfair:
      "The bare worker checks nothing, keeps its globals and loads no second script. A warm run's worker started " +
      "ahead of it. The core leaves out describe, fromObject, toToolOutput and saving, which bundlers drop.",
    rows,
  };
}

/** @param {string} contents @param {import("esbuild").Plugin[]} [plugins] */
async function bundle(contents, plugins = []) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    minify: true,
    format: "esm",
    target: TARGET,
    write: false,
    // The package says that it has no side effects, and a guest's entry has nothing else.
    ignoreAnnotations: contents.startsWith("import"),
    plugins: [...plugins, embed],
  });
  return outputFiles[0].text;
}

/**
 * @param {string} name
 * @param {string} contents
 * @param {number} [target]
 * @param {import("esbuild").Plugin[]} [plugins]
 */
async function size(name, contents, target, plugins) {
  const value = gzipSync(await bundle(contents, plugins), { level: 9 }).length / 1000;
  return { name, value, unit: "KB", ...(target && { target: `at most ${target}`, pass: value <= target }) };
}

/** @param {string} name @param {{ ours: number, bare: number }[]} samples */
function speed(name, samples) {
  /** @param {number[]} values @param {number} share */
  const quantile = (values, share) =>
    Number(values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)].toPrecision(3));
  const ratios = samples.map(({ ours, bare }) => ours / bare);
  const value = quantile(ratios, 0.5);
  const spread = `${quantile(ratios, 0.25)} to ${quantile(ratios, 0.75)}`;
  return [
    {
      name,
      value: quantile(
        samples.map(({ ours }) => ours),
        0.5,
      ),
      unit: "ms",
    },
    {
      name: `${name}, against a bare worker`,
      value,
      unit: "x",
      spread,
      target: `at most ${MAX_RATIO}`,
      pass: value <= MAX_RATIO,
    },
  ];
}

/** Runs in the page. Each contender takes a count, and resolves to the time that so many took. */
async function setUp() {
  const { createSandbox } = await import("vivarium-oxc/script");
  const { openFrame } = await import("/open.js");
  const calling = (call) => `const start = Date.now();
    for (let id = 0; id < count; id++) await ${call}({ id, state: "open" });
    return Date.now() - start;`;

  const worker = `onmessage = async ({ data: count, ports: [port] }) => {
    let answer;
    port.onmessage = ({ data }) => answer(data);
    const echo = (input) => new Promise((resolve) => { answer = resolve; port.postMessage(input) });
    port.postMessage(await (async () => { ${calling("echo")} })());
  }`;
  const runtime = `const url = URL.createObjectURL(new Blob([${JSON.stringify(worker)}], { type: "text/javascript" }));
    let worker;
    __vivariumPort.onmessage = ({ data, ports }) =>
      ports.length ? (worker = new Worker(url)).postMessage(data, [...ports]) : worker.terminate();`;
  const relay = await openFrame({ container: document.body, runtime, timeoutMs: 60_000, onLost() {} }).port;
  const bare = (count) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      relay.postMessage(count, [port2]);
      port1.onmessage = ({ data }) => {
        if (typeof data !== "number") return port1.postMessage(data);
        relay.postMessage(0);
        port1.close();
        resolve(data);
      };
    });

  const functions = { echo: (input) => input };
  const ours = (warm) => {
    const sandbox = createSandbox({ warm, caps: { maxOps: Infinity }, bootTimeoutMs: 60_000 });
    return async (count) => {
      const { value, error } = await sandbox.run({
        code: calling("sdk.echo"),
        functions,
        scope: { values: { count } },
      });
      if (error) throw new Error(error.message);
      return value;
    };
  };
  const running = (start) => async (count) => {
    let total = 0;
    for (let index = 0; index < count; index++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const began = performance.now();
      await start(0);
      total += performance.now() - began;
    }
    return total;
  };
  const cold = ours(false);
  window.contenders = {
    call: { ours: cold, bare },
    "warm run": { ours: running(ours(true)), bare: running(bare) },
    "cold run": { ours: running(cold), bare: running(bare) },
  };
}

/** Runs in the page. */
async function timeBoth({ name, count, round }) {
  const times = {};
  for (const side of round % 2 ? ["ours", "bare"] : ["bare", "ours"]) {
    times[side] = (await window.contenders[name][side](count)) / count;
  }
  return times;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { rows } = await script();
  console.table(rows);
  process.exitCode = rows.some(({ pass }) => pass === false) ? 1 : 0;
}
