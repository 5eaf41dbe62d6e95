// `viv serve` beside the same server with Sucrase in its threads, and its memory over a soak.
import { readdirSync, readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { folder, launch, startViv } from "../e2e/cli/support.mjs";
import { root } from "../scripts/lib/run.mjs";
import { atLeast, atMost, median, progress, quantile, runAlone, summarize } from "./lib/summary.mjs";

const CLIENTS = 8;
const WORKERS = Math.min(8, Math.max(2, availableParallelism()));
const SOAK_SAMPLES = 12;

const examples = join(root, "docs/playground/examples");
const sources = readdirSync(examples)
  .filter((name) => /\.[jt]sx$/.test(name))
  .map((filename) => ({ filename, source: readFileSync(join(examples, filename), "utf8") }));

/**
 * @param {import("./lib/summary.mjs").Options} [options]
 * @returns {Promise<import("./lib/summary.mjs").Report>}
 */
export default async function bench({ quick, rounds = quick ? 1 : 5 } = {}) {
  const [roundMs, soakMs] = quick ? [1000, 6000] : [2000, 60_000];
  const [viv, sucrase] = await Promise.all([startViv(["serve", `--workers=${WORKERS}`]), startSucrase()]);
  try {
    const cases = {
      viv: [viv.url, bodies({})],
      Sucrase: [sucrase.url, bodies({})],
      "viv with the React profile": [viv.url, bodies({ profile: "react" })],
      "viv from its cache": [viv.url, bodies({}, { repeat: true })],
    };
    const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
    // Round 0 warms the compilers.
    for (let round = 0; round <= rounds; round++) {
      for (const [name, [url, next]] of Object.entries(cases)) {
        progress(`service, round ${round}: ${name}`);
        const sample = await load(url, next, roundMs);
        if (round > 0) samples[name].push(sample);
      }
    }

    const memory = [];
    let answered = 0;
    const mixed = bodies({ profile: "react" }, { broken: true });
    for (let index = 0; index < SOAK_SAMPLES; index++) {
      progress(`service, soak ${index + 1} of ${SOAK_SAMPLES}`);
      answered += (await load(viv.url, mixed, soakMs / SOAK_SAMPLES)).answered;
      memory.push((await (await fetch(`${viv.url}/healthz`)).json()).memoryBytes / 2 ** 20);
    }

    /** @type {(label: string, field: "perSecond" | "p99", unit: string) => import("./lib/summary.mjs").Row[]} */
    const rows = (label, field, unit) =>
      Object.entries(samples).map(([name, each]) =>
        summarize(
          `${label}: ${name}`,
          each.map((one) => one[field]),
          unit,
        ),
      );
    const ratios = (/** @type {"perSecond" | "p99"} */ field) =>
      samples.viv.map((sample, round) => sample[field] / samples.Sucrase[round][field]);
    const third = SOAK_SAMPLES / 3;
    const [middle, last] = [median(memory.slice(third, -third)), median(memory.slice(-third))];
    return {
      title: "The transform service",
      method:
        `${CLIENTS} keep-alive clients post the playground's ${sources.length} JSX and TSX examples to ${WORKERS} ` +
        `threads, each body made unique so that it misses the cache. Median of ${rounds} alternating rounds of ` +
        `${roundMs / 1000} s. The soak is ${soakMs / 1000} s of the same with the React profile, one body in ten ` +
        `broken (${answered} requests); memory is the process's resident size.`,
      unfair:
        "The clients share the servers' cores, which narrows every gap. Sucrase answers with code and a map only, " +
        "and viv also with sites, imports and capabilities.",
      rows: [
        ...rows("Throughput", "perSecond", "req/s"),
        atLeast(summarize("Throughput: viv over Sucrase", ratios("perSecond"), "x"), 1),
        ...rows("p99 latency", "p99", "ms"),
        atMost(summarize("p99 latency: viv over Sucrase", ratios("p99"), "x"), 1),
        { name: "Soak: memory in the middle third", value: middle, unit: "MB" },
        { name: "Soak: memory in the last third", value: last, unit: "MB" },
        atMost({ name: "Soak: last third over the middle", value: last / middle, unit: "x" }, 1.15),
      ],
    };
  } finally {
    await Promise.all([viv.stop(), sucrase.stop()]);
  }
}

async function startSucrase() {
  const outfile = join(folder(), "server.mjs");
  const entryPoints = [join(root, "bench/service/sucrase-server.mjs")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", mainFields: ["module", "main"] });
  const server = launch(process.execPath, [outfile, String(WORKERS)]);
  return { ...server, url: (await server.printed(/http:\S+(?=\n)/))[0] };
}

let serial = 0;

/** @returns {() => { body: Buffer, status: number }} The next request, and the answer that it must get. */
function bodies(fields, { repeat = false, broken = false } = {}) {
  // All but the end of each body is made once, so that the clients take little of the machine.
  const starts = sources.map(({ filename, source }) =>
    Buffer.from(JSON.stringify({ ...fields, filename, source }).slice(0, -2)),
  );
  return () => {
    const isBroken = broken && serial % 10 === 0;
    const end = `${isBroken ? "\\nconst a = 1 +* 2;" : ""}\\n// ${repeat ? "" : serial}"}`;
    return { body: Buffer.concat([starts[serial++ % starts.length], Buffer.from(end)]), status: isBroken ? 422 : 200 };
  };
}

/** @type {(url: string, next: ReturnType<typeof bodies>, ms: number) => Promise<Record<string, number>>} */
async function load(url, next, ms) {
  const agent = new Agent({ keepAlive: true });
  const post = (/** @type {Buffer} */ body) =>
    new Promise((resolve, reject) => {
      const answered = (response) => response.resume().on("end", () => resolve(response.statusCode));
      request(`${url}/transform`, { method: "POST", agent }, answered).on("error", reject).end(body);
    });
  const latencies = [];
  const start = performance.now();
  const client = async () => {
    for (let sent = start; sent - start < ms; sent = performance.now()) {
      const { body, status } = next();
      const got = await post(body);
      if (got !== status) throw new Error(`${url} answered ${got}, where ${status} was due.`);
      latencies.push(performance.now() - sent);
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client)).finally(() => agent.destroy());
  const answered = latencies.length;
  return { answered, perSecond: (answered * 1000) / (performance.now() - start), p99: quantile(latencies, 0.99) };
}

await runAlone(import.meta.url, bench);
