// The time to match ten times the sites, on the shapes that make tree matchers quadratic.
import { atMost } from "../lib/summary.mjs";

const SMALL = 1000;
const RUNS = 7;

/** @param {number} count @param {(index: number) => string} item */
const repeat = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join("\n");

/** @param {number} depth @param {string} look */
const nest = (depth, look) => `<div className="${look}">`.repeat(depth) + "</div>".repeat(depth);

/**
 * For a number of sites, the children of the root before and after.
 * @type {Record<string, (sites: number) => string[]>}
 */
const SHAPES = {
  "distinct rows, reversed": (sites) => [
    repeat(sites, (row) => `<li>Row ${row}</li>`),
    repeat(sites, (row) => `<li>Row ${sites - row}</li>`),
  ],
  "identical rows, one inserted": (sites) => [sites, sites + 1].map((count) => repeat(count, () => "<li>Row</li>")),
  "identical rows, half removed": (sites) => [sites, sites / 2].map((count) => repeat(count, () => "<li>Row</li>")),
  "identical cards, all restyled and reworded": (sites) =>
    ["a", "b"].map((word) => repeat(sites / 4, () => `<div className="${word}"><h2>${word}</h2><p><i /></p></div>`)),
  "identical nests, deeper and all restyled": (sites) =>
    ["a", "b"].map((look) => repeat(40, () => nest(sites / 40, look))),
};

/** @param {{ matchRevisions(old: { source: string }, next: { source: string }): unknown }} transformer */
export function scalingRows(transformer) {
  /** @param {string[]} revisions @param {number} run */
  const time = (revisions, run) => {
    // The comment keeps the transformer from reusing a revision that it has read.
    const [old = "", next = ""] = revisions.map(
      (children) => `export default () => <main>${children}</main>; // ${run}`,
    );
    const start = performance.now();
    transformer.matchRevisions({ source: old }, { source: next });
    return performance.now() - start;
  };
  return Object.entries(SHAPES).flatMap(([name, shape]) => {
    const [small, large] = [shape(SMALL), shape(SMALL * 10)];
    let [smallMs, largeMs] = [Infinity, Infinity];
    for (let run = 0; run < RUNS; run++) {
      smallMs = Math.min(smallMs, time(small, run));
      largeMs = Math.min(largeMs, time(large, run));
    }
    return [
      { name: `${name}: ${SMALL} sites`, value: smallMs, unit: "ms" },
      atMost({ name: `${name}: ten times the sites`, value: largeMs / smallMs, unit: "x" }, 15),
    ];
  });
}
