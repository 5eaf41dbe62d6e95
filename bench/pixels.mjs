// Generation to pixels: Vivarium against a plain pipeline, and against a page that was built beforehand.
//   --quick     the median component on loopback, three rounds
//   --only a,b  some of: cold, stored, premounted, edit, insert, tenth, slow; and of: small, median, large
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist as built } from "../scripts/lib/entries.mjs";
import { launchBare } from "./lib/browser.mjs";
import { atMost, progress, runAlone } from "./lib/summary.mjs";
import { middle, ratio, timed } from "./pixels/samples.mjs";
import { serveSite } from "./pixels/server.mjs";
import { buildSite } from "./pixels/site.mjs";
import { INSERTION, readSubjects, REVISION } from "./pixels/subjects.mjs";

const SLOW = { bitsPerSecond: 10_000_000, roundTripMs: 20 };
const EDITS = 9;
const ALL = ["vivarium", "baseline", "floor"];
const EDIT_TARGETS = { small: 0.5, median: 0.4, large: 0.3 };
/** A target is by peer, and may differ by subject. */
const CASES = {
  cold: { label: "cold", contenders: ALL, targets: { baseline: { small: 1, median: 0.8, large: 0.8 } } },
  stored: { label: "cold from a stored result", contenders: ["vivarium", "floor"], targets: { floor: 1.5 } },
  premounted: { label: "mounted beforehand", contenders: ["vivarium", "baseline"], targets: { baseline: 0.6 } },
  edit: { label: "an edit", contenders: ALL, targets: { baseline: EDIT_TARGETS, floor: 2 } },
  insert: { label: "an edit that adds an element", contenders: ["vivarium", "baseline"], targets: { baseline: 0.5 } },
  tenth: { label: "the tenth sandbox", contenders: ["vivarium"], targets: {} },
  slow: { label: "cold at 10 Mbit/s", contenders: ALL, targets: { baseline: { median: 1.15 } } },
};

/** @typedef {import("./pixels/samples.mjs").Sample} Sample */
/** @typedef {Record<string, Record<string, Sample[]>>} Samples By case, then contender; one for each round. */

/** @param {import("./lib/summary.mjs").Options} [options] */
export default async function pixels({ quick, files, only, dist = built, rounds = quick ? 3 : 7 } = {}) {
  const all = readSubjects(files);
  const words = only?.split(",") ?? [];
  const known = [...Object.keys(CASES), ...all.map(({ name }) => name)];
  const unknown = words.find((word) => !known.includes(word));
  if (unknown) throw new Error(`--only has "${unknown}". It takes: ${known.join(", ")}.`);
  const choose = (names, usual) => (names.some((name) => words.includes(name)) ? words : usual);
  const cases = choose(
    Object.keys(CASES),
    Object.keys(CASES).filter((name) => !quick || name !== "slow"),
  );
  const sizes = choose(known.slice(Object.keys(CASES).length), quick && !files ? ["median"] : known);
  const subjects = all.filter(({ name }) => sizes.includes(name));

  const server = await serveSite(await buildSite(subjects, dist));
  const browser = launchBare();
  const rows = [];
  try {
    for (const [index, subject] of subjects.entries()) {
      const visit = async (contender, plan, link) => {
        const path = contender === "floor" ? `/floor/${index}/main.js` : `/${contender}/main.js`;
        const whole = { contender: path, source: subject.source, placeholder: REVISION, place: INSERTION, ...plan };
        const report = await browser.visit(server.url, server.expect(whole, link));
        if (report.error) throw new Error(`${contender} could not draw ${subject.name}: ${report.error}`);
        return report;
      };
      rows.push(
        ...toRows(subject, await sample(visit, cases, rounds, subject.name, await store(subject.source, dist))),
      );
    }
  } finally {
    browser.stop();
    server.close();
  }

  return {
    title: "Generation to pixels",
    method:
      "From handing in the text to the presented frame, by the browser's Element Timing, in headless Chromium with " +
      `no debugger attached. Each visit has new processes and empty caches. Medians of ${rounds} interleaved ` +
      `rounds; a round's edit is the median of ${EDITS}. The baseline is Sucrase, one sandboxed frame, an import ` +
      "map and a remount for each edit. The floor is the component bundled beforehand, in a plain page. All three " +
      "run the same React and the same Tailwind compiler, are served gzipped, and are checked to draw the same number of " +
      `elements. The slow link has a round trip of ${SLOW.roundTripMs} ms.`,
    unfair: [
      "To the baseline: an import map cannot split a package, so it loads all of lucide-react for the median and " +
        "large components (the small one has no icons).",
      "To Vivarium: the baseline has no ids, loop guards, content policy or second frame, and loses state on an edit.",
      "The floor's edit compiles nothing. The large component repeats four examples, so it has few distinct classes.",
      "Frames come every 16.7 ms and Chromium rounds their times to 4 ms, which pulls small times towards each other.",
    ],
    rows,
  };
}

/** What a host would have kept of the first revision. */
async function store(source, dist) {
  const load = (file) => import(pathToFileURL(join(dist, file)).href);
  const transformer = await (await load("transform.js")).createTransformer();
  const profile = await (await load("profiles/react.js")).loadReactProfile();
  return transformer.transform(source.replace(REVISION, "0").replace(INSERTION, ""), { profile });
}

/** @returns {Promise<Samples>} */
async function sample(visit, cases, rounds, name, stored) {
  /** @type {Samples} */
  const samples = {};
  const add = (which, contender, value) => ((samples[which] ??= {})[contender] ??= []).push(value);
  const wanted = (which, contender) => cases.includes(which) && CASES[which].contenders.includes(contender);
  // Unmeasured: the server compresses its files, and the system reads the browser and its fonts from disk.
  for (const contender of ALL) await visit(contender, {});

  for (let round = 0; round < rounds; round++) {
    progress(`pixels: ${name}, round ${round + 1} of ${rounds}`);
    for (const contender of ALL.map((_, turn) => ALL[(turn + round) % ALL.length])) {
      if (["cold", "edit", "insert", "tenth"].some((which) => wanted(which, contender))) {
        const count = (which) => (wanted(which, contender) ? EDITS : 0);
        const plan = { edits: count("edit"), inserts: count("insert"), sandboxes: count("tenth") ? 10 : 1 };
        const { first, bytes, edits, inserts, last } = await visit(contender, plan);
        add("cold", contender, { ...first, bytes });
        for (const [which, taken] of Object.entries({ edit: edits, insert: inserts })) {
          if (taken.length) add(which, contender, middle(taken));
        }
        if (last) add("tenth", contender, last);
      }
      if (wanted("stored", contender))
        add("stored", contender, (await visit(contender, { options: { stored } })).first);
      if (wanted("premounted", contender))
        add("premounted", contender, (await visit(contender, { premount: true })).first);
      if (wanted("slow", contender)) add("slow", contender, (await visit(contender, {}, SLOW)).first);
    }
  }
  return samples;
}

/** @type {(subject: import("./pixels/subjects.mjs").Subject, samples: Samples) => import("./lib/summary.mjs").Row[]} */
function toRows(subject, samples) {
  const rows = [];
  const size = `${subject.name} (${Math.round(subject.bytes / 1000)} KB)`;

  for (const [which, { label, targets }] of Object.entries(CASES)) {
    if (!samples[which]) continue;
    const { vivarium, ...peers } = samples[which];
    const group = `${size}, ${label}`;
    for (const [contender, taken] of Object.entries({ vivarium, ...peers })) {
      if (taken[0].elements !== vivarium[0].elements) {
        const counts = `${contender} drew ${taken[0].elements} elements and Vivarium ${vivarium[0].elements}`;
        console.error(`warning: ${group}: ${counts}, so they may not have done the same work.`);
      }
      rows.push(timed(`${group}: ${contender}`, taken));
    }
    for (const peer of Object.keys(peers).sort()) {
      const row = ratio(`${group}: vivarium / ${peer}`, vivarium, peers[peer]);
      const target = typeof targets[peer] === "object" ? targets[peer][subject.name] : targets[peer];
      rows.push(target ? atMost(row, target) : row);
    }
    if (which === "tenth") rows.push(atMost(ratio(`${group}: tenth / first`, vivarium, samples.cold.vivarium), 0.5));
  }
  for (const [contender, [{ bytes }]] of Object.entries(samples.cold ?? {})) {
    rows.push({ name: `${size}, download: ${contender}`, value: bytes / 1000, unit: "KB" });
  }
  return rows;
}

await runAlone(import.meta.url, pixels);
