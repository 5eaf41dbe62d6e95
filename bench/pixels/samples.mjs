// What the driver measured, as rows.
import { median, summarize } from "../lib/summary.mjs";

/** @typedef {{ ms: number, stages: Record<string, number>, elements: number, bytes?: number }} Sample */
/** @typedef {import("../lib/summary.mjs").Row} Row */

/** @type {(samples: Sample[]) => Sample} */
export const middle = (samples) => samples.toSorted((a, b) => a.ms - b.ms)[samples.length >> 1];

/** @type {(name: string, rounds: Sample[]) => Row} */
export function timed(name, rounds) {
  const times = rounds.map(({ ms }) => ms);
  const stages = Object.keys(rounds[0].stages).map((stage) => [stage, median(rounds.map((one) => one.stages[stage]))]);
  return { ...summarize(name, times, "ms"), stages: Object.fromEntries(stages) };
}

/** @type {(name: string, ours: Sample[], theirs: Sample[]) => Row} */
export function ratio(name, ours, theirs) {
  const ratios = ours.map(({ ms }, round) => ms / theirs[round].ms);
  return summarize(name, ratios, "x");
}
