// How well ids follow elements through edits, and how the time grows with the number of sites.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createTransformer } from "../dist/transform.js";
import { readExamples } from "../scripts/lib/examples.mjs";
import { atLeast, runAlone } from "./lib/summary.mjs";
import { scalingRows } from "./matching/scaling.mjs";
import { makeTrials, Score } from "./matching/trials.mjs";

/** @typedef {import("./matching/trials.mjs").Trial} Trial */
/** @typedef {Awaited<ReturnType<typeof createTransformer>>} Transformer */

const ALL = "all edits";

/** The package's components, without its tests and stories. */
function readCorpus() {
  const folder = fileURLToPath(new URL("node_modules/ra-ui-materialui/src", import.meta.url));
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".tsx") && !/\.(spec|stories)\.tsx$/.test(name))
    .toSorted()
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

/**
 * The answer of ids that are structural paths: a site is the one that had its path.
 * @param {Transformer} transformer
 * @param {Trial} trial
 */
function byPosition(transformer, { old, next }) {
  const [before = [], after = []] = [old, next].map((source) =>
    transformer.transform(source).sites.map((site) => `${site.file ?? 0} ${site.id}`),
  );
  const numbers = new Map(before.map((id, site) => [id, site]));
  return after.map((id) => numbers.get(id) ?? -1);
}

/**
 * @param {Transformer} transformer
 * @param {Iterable<Trial>} trials
 */
function scoreTrials(transformer, trials) {
  /** @type {Map<string, { matched: Score, positional: Score }>} */
  const groups = new Map();
  for (const trial of trials) {
    const matched = transformer.matchRevisions({ source: trial.old }, { source: trial.next }).sites;
    const positional = byPosition(transformer, trial);
    for (const name of [ALL, trial.group]) {
      const scores = groups.get(name) ?? { matched: new Score(), positional: new Score() };
      groups.set(name, scores);
      scores.matched.add(trial, matched);
      scores.positional.add(trial, positional);
    }
  }
  return groups;
}

/**
 * @param {string} name
 * @param {{ matched: Score, positional: Score }} scores
 * @param {boolean} hasTargets
 */
function accuracyRows(name, { matched, positional }, hasTargets) {
  /** @type {(label: string, part: number, whole: number) => { name: string, value: number, unit: string }} */
  const share = (label, part, whole) => ({ name: `${name}: ${label}`, value: (100 * part) / whole, unit: "%" });
  const kept = share("keep their id", matched.kept, matched.survivors);
  const wrong = share("get another's", matched.wrong, matched.survivors);
  return [
    { name: `${name}: surviving elements, in ${matched.trials} trials`, value: matched.survivors, unit: "elements" },
    hasTargets ? atLeast(kept, 98) : kept,
    hasTargets ? { ...wrong, target: "under 0.1", pass: wrong.value < 0.1 } : wrong,
    share("keep their id, of those that were edited", matched.targetsKept, matched.targets),
    share("positional ids, keep", positional.kept, positional.survivors),
    share("positional ids, get another's", positional.wrong, positional.survivors),
  ];
}

/** @param {{ quick?: boolean, rounds?: number, seed?: number }} options */
export default async function run({ quick = false, rounds = quick ? 1 : 5, seed = 2026 } = {}) {
  const transformer = await createTransformer();
  const plan = { seed, rounds };
  const examples = readExamples().flatMap(({ source }) =>
    typeof source === "string" && !source.includes("```") ? [source] : [],
  );
  const library = scoreTrials(transformer, makeTrials(readCorpus(), plan));
  const written = scoreTrials(transformer, makeTrials(examples, plan)).get(ALL);
  return {
    title: "Ids through revisions",
    method:
      "Seeded edits, made with the TypeScript compiler API, of the components of ra-ui-materialui that have at least " +
      "5 JSX sites, and of the playground's model-written examples. Each element carries a number through the edits, " +
      "which is removed before the matcher reads the text. Times are the best of 7, with both parses.",
    unfair:
      "The edits are mechanical: a model's rewrite changes more at once, and has no known truth. Most elements are " +
      "not touched by an edit, so the share of the edited ones stands beside the share of all.",
    rows: [
      ...[...library].flatMap(([name, scores]) => accuracyRows(name, scores, name === ALL)),
      ...(written ? accuracyRows("model-written examples", written, true) : []),
      ...scalingRows(transformer),
    ],
  };
}

await runAlone(import.meta.url, run);
