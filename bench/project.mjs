// A project of 100 files: an edit against the same edit in a project of 3, and both against Vite's dev server.
//   --quick     one round
//   --only a,b  what stands beside the project of 100: some of small, worker, vite, mounted
import { readFileSync } from "node:fs";
import { dist as built } from "../scripts/lib/entries.mjs";
import { launchBare } from "./lib/browser.mjs";
import { atMost, progress, runAlone } from "./lib/summary.mjs";
import { middle, ratio, timed } from "./pixels/samples.mjs";
import { serveSite } from "./pixels/server.mjs";
import { buildVivarium } from "./pixels/site.mjs";
import { INSERTION, REVISION } from "./pixels/subjects.mjs";
import { EDITED, makeProject } from "./project/generate.mjs";

const EDITS = 5;
const CASES = { first: "first render", edits: "an edit", inserts: "an edit that adds an element" };
const GROUPS = ["small", "worker", "vite", "mounted"];

const large = makeProject();
const mounted = makeProject({ mountAll: true });
/** A contender runs when every group that it `needs` does. */
const CONTENDERS = {
  "3 files": { source: makeProject({ small: true }), needs: ["small"] },
  "100 files": { source: large, needs: [] },
  "100 files in a worker": { source: large, needs: ["worker"], options: { worker: true } },
  Vite: { source: large, needs: ["vite"] },
  "Vite reloaded": { source: large, needs: ["vite"], reload: true },
  "all mounted": { source: mounted, needs: ["mounted"] },
  "all mounted in Vite": { source: mounted, needs: ["mounted", "vite"] },
};
/** Each ratio, with its limit for a first render and for an edit. */
const RATIOS = [
  ["100 files", "3 files", { edits: 1.5, inserts: 1.5 }],
  ["100 files", "Vite", { first: 1, edits: 1, inserts: 1 }],
  ["100 files", "Vite reloaded", {}],
  ["100 files in a worker", "100 files", {}],
  ["all mounted", "all mounted in Vite", {}],
];

/** @typedef {Record<string, Record<string, import("./pixels/samples.mjs").Sample[]>>} Samples By case, then contender. */

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function project({ quick, only, dist = built, rounds = quick ? 1 : 5 } = {}) {
  const groups = only?.split(",") ?? GROUPS;
  const unknown = groups.find((word) => !GROUPS.includes(word));
  if (unknown) throw new Error(`--only has "${unknown}". It takes: ${GROUPS.join(", ")}.`);
  let names = Object.keys(CONTENDERS).filter((name) => CONTENDERS[name].needs.every((word) => groups.includes(word)));

  const site = await buildVivarium(dist);
  site.set("/vite.js", readFileSync(new URL("project/vite.js", import.meta.url)));
  const vite = groups.includes("vite") ? await (await import("./project/vite-server.mjs")).startVite(large) : undefined;
  const server = await serveSite(site);
  const browser = launchBare();

  /** @type {(name: string, edits: number) => Promise<object>} */
  const visit = async (name, edits) => {
    const { source, needs, options, reload } = CONTENDERS[name];
    const plan = { contender: "/vivarium/main.js", options, source, edits, inserts: edits };
    if (needs.includes("vite")) {
      vite.reset(source);
      Object.assign(plan, { contender: "/vite.js", options: { url: vite.url, edited: EDITED } });
    }
    const open = (changes) => {
      const whole = { ...plan, edited: EDITED, placeholder: REVISION, place: INSERTION, ...changes };
      return browser.visit(server.url, server.expect(whole));
    };
    if (reload) await open({ edits: 0, inserts: 0 });
    const report = await open(reload && { edits: 0, inserts: 0 });
    if (report.error) throw new Error(`The contender "${name}" could not draw: ${report.error}`);
    return report;
  };

  let samples;
  try {
    // Unmeasured: the server compresses its files, Vite optimises its dependencies, and the system reads the browser.
    for (const name of ["100 files", "100 files in a worker", "Vite"].filter((name) => names.includes(name))) {
      await visit(name, 0).catch((error) => {
        if (dist === built || !error.message.includes('Unknown key "worker"')) throw error;
        console.error("That build has no worker, so its rows are left out.");
        names = names.filter((other) => other !== name);
      });
    }
    samples = await sample(visit, names, rounds);
  } finally {
    browser.stop();
    server.close();
    await vite?.close();
  }

  const size = (name) => Math.round(Buffer.byteLength(Object.values(CONTENDERS[name].source.files).join("")) / 1000);
  const elements = (name) => samples.first[name][0].elements;
  for (const [ours, theirs] of RATIOS.filter(([ours, theirs]) => names.includes(ours) && names.includes(theirs))) {
    if (elements(ours) !== elements(theirs))
      throw new Error(`"${ours}" drew ${elements(ours)} elements, and "${theirs}" drew ${elements(theirs)}.`);
  }
  return {
    title: "A project of 100 files",
    method:
      `A generated admin app of 100 files and ${size("100 files")} KB, all imported from its entry: 16 sections, each ` +
      "with its data, a hook and four components, styled with Tailwind and drawn with lucide-react's icons. On screen " +
      `are its header and its overview, ${elements("100 files")} elements. The project of 3 (${size("3 files")} KB) is ` +
      'the entry and those two, so it draws the same screen. In "all mounted", every section is drawn below them' +
      `${names.includes("all mounted") ? `, ${elements("all mounted")} elements` : ""}. An edit changes the header's ` +
      "file alone. The clock stops at the presented frame, by Element Timing. A first render starts from a blank page " +
      "with new processes and empty caches. Vite has its React and Tailwind plugins, and its edit is timed from the " +
      `writing of the file. Medians of ${rounds} interleaved rounds; a round's edit is the median of ${EDITS}.`,
    unfair: [
      "To Vivarium: Vite's server has started, has optimised its dependencies and has compiled this project before, " +
        "though its transformed files are dropped before each visit, except when reloaded. Vivarium's first render " +
        "loads and compiles its wasm. Vite has no sandbox, ids or loop guards, and checks no file before it is asked for.",
      "To Vite: it serves React's development build and all of lucide-react, uncompressed, and learns of an edit " +
        "from its file watcher. Its server shares the machine's cores with the browser.",
      "Vite runs Tailwind 4, which is the faster there, and Vivarium runs Tailwind 3.",
      "Frames come every 16.7 ms and Chromium rounds their times to 4 ms, which pulls small times towards each other.",
    ],
    rows: toRows(samples),
  };
}

/** @returns {Promise<Samples>} */
async function sample(visit, names, rounds) {
  /** @type {Samples} */
  const samples = { first: {}, edits: {}, inserts: {} };
  for (let round = 0; round < rounds; round++) {
    for (const name of names.map((_, turn) => names[(turn + round) % names.length])) {
      progress(`project: round ${round + 1} of ${rounds}, ${name}`);
      const { first, edits, inserts } = await visit(name, EDITS);
      for (const [which, taken] of Object.entries({ first: [first], edits, inserts })) {
        if (taken.length) (samples[which][name] ??= []).push(middle(taken));
      }
    }
  }
  return samples;
}

/** @param {Samples} samples */
function toRows(samples) {
  return Object.entries(CASES).flatMap(([which, label]) => {
    const taken = samples[which];
    const times = Object.entries(taken).map(([name, rounds]) => {
      const row = timed(`${label}: ${name}`, rounds);
      // Vite's work is in another process, where the page cannot see its stages.
      return CONTENDERS[name].needs.includes("vite") ? { ...row, stages: {} } : row;
    });
    const ratios = RATIOS.filter(([ours, theirs]) => taken[ours] && taken[theirs]).map(([ours, theirs, limits]) => {
      const row = ratio(`${label}: ${ours} / ${theirs}`, taken[ours], taken[theirs]);
      return limits[which] ? atMost(row, limits[which]) : row;
    });
    return [...times, ...ratios];
  });
}

await runAlone(import.meta.url, project);
