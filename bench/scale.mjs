// Whether pointing and editing stay cheap on a large screen and over a long session.
import { closeBrowser } from "../e2e/harness/index.mjs";
import { readExamples } from "../scripts/lib/examples.mjs";
import { withPage } from "./lib/page.mjs";
import { atMost, median, progress, runAlone, summarize } from "./lib/summary.mjs";

const SIZES = [1000, 50_000];
const CALLS = 40;

/** Screens of `count` elements. In a flat one, the element that is picked has all the others as siblings. */
const SHAPES = {
  table: (count) => `export default () => <table><tbody>{Array.from({ length: ${count / 5} }, (_, i) =>
    <tr key={i}><td>Row {i}</td><td>{i * 7}</td><td><button>Open {i}</button></td></tr>)}</tbody></table>;`,
  flat: (count) => `export default () => <div>{Array.from({ length: ${count} }, (_, i) =>
    <button key={i} style={{ display: "block" }}>Open {i}</button>)}</div>;`,
};

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function scale({ quick, rounds = quick ? 3 : 9 } = {}) {
  const rows = [];
  const edits = quick ? 200 : 1000;
  try {
    for (const shape of Object.keys(SHAPES)) rows.push(...(await withMount((page) => pointing(page, shape, rounds))));
    rows.push(...(await withMount((page) => heap(page, edits))));
  } finally {
    await closeBrowser("chromium");
  }
  return {
    title: "Scale",
    method:
      `Two sandboxes on one page in Chromium, of 1,000 and 50,000 elements, take turns for ${rounds} rounds. A round ` +
      `is ${CALLS} calls, each on another button, spread over the screen and timed from the host. The context's size ` +
      "is the largest for a button, its container or the root, as JSON, less the source. The heap is the host's and " +
      "the frame's JavaScript heaps after garbage collection, from the 20th edit to the last; each edit rewords an " +
      "8 KB component with a timer in an effect, another that it never clears, a store and a router.",
    unfair: [
      "The ids were listed beforehand, which does take longer on a larger screen.",
      "Both sandboxes share a process and its garbage collector. The heap leaves out the DOM's and the wasm's memory.",
    ],
    rows,
  };
}

/** @param {(page: object) => Promise<import("./lib/summary.mjs").Row[]>} measure */
function withMount(measure) {
  return withPage(async (page) => {
    await page.run(async () => {
      const { mountSandbox } = await import("vivarium-oxc");
      const profile = await (await import("vivarium-oxc/profiles/react")).loadReactProfile();
      window.mount = () =>
        mountSandbox(document.querySelector("#box"), {
          profile,
          height: 300,
          requestTimeoutMs: 120_000,
          loopGuardMs: 60_000,
        });
    });
    return measure(page);
  });
}

async function pointing(page, shape, rounds) {
  progress(`scale: a ${shape} screen`);
  const extras = [];
  for (const count of SIZES) extras.push(await page.run(prepareScreen, SHAPES[shape](count)));
  const rows = [];
  for (const method of ["describeElements", "createEditContext"]) {
    const times = [[], []];
    // The first round warms up.
    for (let round = 0; round <= rounds; round++) {
      for (const screen of round % 2 ? [0, 1] : [1, 0]) {
        const ms = await page.run(timeCalls, { screen, method, round, calls: CALLS });
        if (round) times[screen].push(ms);
      }
    }
    const group = `${method}, ${shape} screen`;
    rows.push(
      ...SIZES.map((count, screen) =>
        summarize(`${group}: ${count.toLocaleString("en-US")} elements`, times[screen], "ms"),
      ),
      atMost(
        summarize(
          `${group}: large / small`,
          times[1].map((ms, round) => ms / times[0][round]),
          "x",
        ),
        2,
      ),
    );
  }
  return [
    ...rows,
    atMost({ name: `a context beyond its source, ${shape} screen`, value: Math.max(...extras) / 1000, unit: "KB" }, 8),
  ];
}

/** In the page. Gives the bytes by which the largest one-element context exceeds the source. */
async function prepareScreen(source) {
  const sandbox = window.mount();
  await sandbox.render(source);
  const all = await sandbox.listIds();
  const buttons = all.filter(({ tag }) => tag === "button");
  (window.screens ??= []).push({ sandbox, buttons });
  let largest = 0;
  for (const { ref } of [all[0], all[1], buttons.at(-1)]) {
    largest = Math.max(largest, new Blob([JSON.stringify(await sandbox.createEditContext([ref]))]).size);
  }
  return largest - source.length;
}

/** In the page. Gives the mean time of a call. */
async function timeCalls({ screen, method, round, calls }) {
  const { sandbox, buttons } = window.screens[screen];
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    const { id, ref } = buttons[(Math.floor((call * buttons.length) / calls) + round) % buttons.length];
    const answer = await sandbox[method]([method === "describeElements" ? id : ref]);
    if ((answer.selection ?? answer)[0].id !== id) throw new Error(`${method} answered for another element.`);
  }
  return (performance.now() - start) / calls;
}

async function heap(page, edits) {
  const timers = `const [, setTick] = useState(0);
  React.useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 500);
    return () => clearInterval(timer);
  }, []);
  const { visits } = useVisits();
  const [errors,`;
  const { source: form } = readExamples().find(({ name }) => name === "signup-form");
  const source = `${form.replace("const [errors,", timers).replace("export default SignupForm;", "")}
import { createBrowserRouter, RouterProvider } from "react-router-dom";
import { create } from "zustand";
const useVisits = create(() => ({ visits: 0 }));
setInterval(() => useVisits.setState(({ visits }) => ({ visits: visits + 1 })), 1000);
const router = createBrowserRouter([{ path: "/", element: <SignupForm /> }]);
export default () => <RouterProvider router={router} />;
`;
  const edit = (from, to) =>
    page.run(
      async ([text, first, last]) => {
        window.sandbox ??= window.mount();
        for (let n = first; n < last; n++)
          await window.sandbox.render(text.replace("Create your account", `Edit ${n}`));
      },
      [source, from, to],
    );

  await edit(0, 20);
  const before = await usedHeap(page.playwright);
  for (let done = 0; done < edits; done += 50) {
    progress(`scale: edit ${done} of ${edits}`);
    await edit(20 + done, 70 + done);
  }
  const value = ((await usedHeap(page.playwright)) - before) / 1e6;
  // Only now, since looking into the frame puts the driver's own scripts on the heap.
  await page.waitInFrame((last) => document.querySelector("h1").textContent === last, `Edit ${edits + 19}`);
  const row = { name: `heap growth over ${edits.toLocaleString("en-US")} edits`, value, unit: "MB" };
  return [edits === 1000 ? atMost(row, 10) : row];
}

/** The sum over the page's processes. A frame that shares its parent's process has no session of its own. */
async function usedHeap(tab) {
  const heaps = new Map();
  for (const frame of tab.frames()) {
    const session = await tab
      .context()
      .newCDPSession(frame)
      .catch((error) => {
        if (!/separate CDP session/.test(error.message)) throw error;
      });
    if (!session) continue;
    const sizes = [];
    for (let pass = 0; pass < 3; pass++) {
      await session.send("HeapProfiler.collectGarbage");
      sizes.push((await session.send("Runtime.getHeapUsage")).usedSize);
    }
    heaps.set((await session.send("Runtime.getIsolateId")).id, median(sizes));
    await session.detach();
  }
  return [...heaps.values()].reduce((sum, bytes) => sum + bytes, 0);
}

await runAlone(import.meta.url, scale);
