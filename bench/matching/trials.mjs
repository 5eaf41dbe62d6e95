// Pairs of revisions whose true mapping is known, and the score of a matcher's answer.
import { applyEdits, edits, pick, seeded } from "./edits.mjs";
import { mark, marksOf, parse, unmark } from "./marks.mjs";

/**
 * @typedef {object} Trial
 * @property {string} group The edit, or how many were made at once.
 * @property {string} old
 * @property {string | { files: Record<string, string>, entry: string }} next
 * @property {number[]} truth For each new site, the old one or -1.
 * @property {number[]} targets The old sites that the edits were aimed at.
 */

/** How many edits the mixed groups make at once. */
const MIXES = [3, 8];

/** Smaller files would be matched by luck. */
const MIN_SITES = 5;

/**
 * For each source and round: each edit alone, then several at once.
 * @param {string[]} sources
 * @param {{ seed: number, rounds: number }} options
 * @returns {Generator<Trial>}
 */
export function* makeTrials(sources, { seed, rounds }) {
  const random = seeded(seed);
  const names = Object.keys(edits);
  for (const old of sources) {
    const tree = parse(mark(old));
    if (marksOf(tree.text).length < MIN_SITES) continue;
    for (let round = 0; round < rounds; round++) {
      const mixes = MIXES.map((count) => Array.from({ length: count }, () => pick(names, random) ?? ""));
      for (const plan of [...names.map((name) => [name]), ...mixes]) {
        const edited = applyEdits(tree, plan, random);
        if (!edited) continue;
        const { text, parts, targets } = edited;
        yield {
          group: plan.length > 1 ? `${plan.length} edits at once` : plan.join(),
          old,
          next: parts
            ? { files: { "App.tsx": unmark(text), "parts.tsx": unmark(parts) }, entry: "App.tsx" }
            : unmark(text),
          truth: [...marksOf(text), ...marksOf(parts)],
          targets: [...targets].filter((target) => target >= 0),
        };
      }
    }
  }
}

/** Counts over any number of trials. */
export class Score {
  trials = 0;
  /** Elements that are in both revisions. */
  survivors = 0;
  /** Survivors that have their id. */
  kept = 0;
  /** Elements, new ones too, that have another's id. */
  wrong = 0;
  /** Survivors that an edit was aimed at, and those of them that have their id. */
  targets = 0;
  targetsKept = 0;

  /** @param {Trial} trial @param {ArrayLike<number>} answer */
  add({ truth, targets }, answer) {
    if (answer.length !== truth.length) throw new Error(`Expected ${truth.length} sites, got ${answer.length}.`);
    const aimedAt = new Set(targets);
    this.trials++;
    for (const [site, old] of truth.entries()) {
      const isKept = old >= 0 && answer[site] === old;
      this.survivors += Number(old >= 0);
      this.kept += Number(isKept);
      this.wrong += Number(answer[site] !== -1 && answer[site] !== old);
      this.targets += Number(aimedAt.has(old));
      this.targetsKept += Number(isKept && aimedAt.has(old));
    }
  }
}
