// Whether a long stream leaves the host's page responsive, with the transform in a worker and without.
import { closeBrowser } from "../e2e/harness/index.mjs";
import { withPage } from "./lib/page.mjs";
import { atMost, progress, runAlone, summarize } from "./lib/summary.mjs";
import { combine } from "./pixels/subjects.mjs";

const BYTES = 168_000;
const SECONDS = 10;

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function tasks({ quick, rounds = quick ? 1 : 5 } = {}) {
  const text = combine(BYTES);
  const seen = { worker: [], page: [] };
  try {
    for (let round = 0; round < rounds; round++) {
      progress(`tasks: round ${round + 1} of ${rounds}`);
      for (const [where, runs] of Object.entries(seen))
        runs.push(await withPage((page) => page.run(stream, { text, worker: where === "worker", seconds: SECONDS })));
    }
  } finally {
    await closeBrowser("chromium");
  }
  const count = (where) => ({
    name: `tasks over 50 ms: ${where}`,
    value: seen[where].flatMap(({ long }) => long).length,
    unit: "",
  });
  return {
    title: "The host's page during a stream",
    method:
      `A file of ${Math.round(text.length / 1000)} KB is streamed in ${SECONDS} seconds into a new page, with nothing ` +
      `loaded beforehand. The browser's Long Tasks API counts the host's tasks, in ${rounds} rounds together.`,
    unfair: ["A task is timed by the clock, so one that waits for a core counts as long."],
    rows: [
      atMost(count("worker"), 0),
      {
        name: "of those, the task that mounts the sandbox",
        value: seen.worker.flatMap(({ long }) => long).filter(({ isMount }) => isMount).length,
        unit: "",
      },
      count("page"),
      ...Object.entries(seen).map(([where, runs]) =>
        summarize(
          `draws: ${where}`,
          runs.map(({ paints }) => paints),
          "",
        ),
      ),
    ],
  };
}

/** In the host page. */
async function stream({ text, worker, seconds }) {
  const long = [];
  const observer = new PerformanceObserver((list) => long.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  const { mountSandbox } = await import("vivarium-oxc");
  const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
  const sandbox = mountSandbox(document.querySelector("#box"), { profile, worker, requestTimeoutMs: 60_000 });
  const mounted = performance.now();
  async function* chunks() {
    const size = Math.ceil(text.length / (seconds * 50));
    for (let at = 0; at < text.length; at += size) {
      yield text.slice(at, at + size);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
  let paints = 0;
  await sandbox.renderStream(chunks(), { onProgress: (progress) => ({ paints } = progress) });
  // The last task is reported once it has ended.
  await new Promise((resolve) => setTimeout(resolve, 100));
  return {
    paints,
    long: [...long, ...observer.takeRecords()].map(({ startTime }) => ({ isMount: startTime < mounted })),
  };
}

await runAlone(import.meta.url, tasks);
