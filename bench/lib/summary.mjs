// What the benchmarks have in common: their rows, and running alone.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatText, missed } from "./table.mjs";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} value
 * @property {string} unit
 * @property {[number, number] | number | string} [spread] The lowest and highest sample, or a share of the value.
 * @property {string | number} [target]
 * @property {boolean} [pass]
 * @property {Record<string, number>} [stages] Where the milliseconds went.
 *
 * @typedef {{ title: string, method: string, unfair: string | string[], rows: Row[] }} Report
 * @typedef {{ quick?: boolean, files?: string[], rounds?: number, only?: string, dist?: string }} Options
 */

/** @type {(values: number[], share: number) => number} */
export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  return sorted[Math.floor(place)] + (sorted[Math.ceil(place)] - sorted[Math.floor(place)]) * (place % 1);
}

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** @type {(name: string, samples: number[], unit: string) => Row} */
export function summarize(name, samples, unit) {
  const row = { name, value: median(samples), unit };
  return samples.length > 1 ? { ...row, spread: [Math.min(...samples), Math.max(...samples)] } : row;
}

/** @type {(row: Row, limit: number) => Row} */
export const atMost = (row, limit) => ({ ...row, target: `at most ${limit}`, pass: row.value <= limit });

/** @type {(row: Row, limit: number) => Row} */
export const atLeast = (row, limit) => ({ ...row, target: `at least ${limit}`, pass: row.value >= limit });

/** A line that says what is being measured now, on a terminal only. */
export function progress(text = "") {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** The flags that reach a benchmark. */
export const FLAGS = /** @type {const} */ ({
  quick: { type: "boolean" },
  file: { type: "string", multiple: true },
  rounds: { type: "string" },
  only: { type: "string" },
  dist: { type: "string" },
  check: { type: "boolean" },
});

/**
 * @param {{ quick?: boolean, file?: string[], rounds?: string, only?: string, dist?: string }} flags
 * @returns {Options}
 */
export function toOptions({ quick, file, rounds, only, dist }) {
  if (rounds !== undefined && !/^[1-9]\d*$/.test(rounds)) {
    throw new Error(`--rounds takes a whole number from 1, not "${rounds}".`);
  }
  const options = { quick, files: file, rounds: rounds && Number(rounds), only, dist: dist && resolve(dist) };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/**
 * Runs a benchmark and prints its table, if its module is the one that Node was started with.
 * @param {string} moduleUrl
 * @param {(options: Options) => Promise<Report>} bench
 * @param {{ alwaysChecks?: boolean }} [how] Fail on a miss even without `--check`.
 */
export async function runAlone(moduleUrl, bench, { alwaysChecks } = {}) {
  if (!process.argv[1] || realpathSync(process.argv[1]) !== fileURLToPath(moduleUrl)) return;
  const flags = parseArgs({ options: FLAGS }).values;
  const report = await bench(toOptions(flags));
  progress();
  console.log(formatText(report));
  const failed = flags.check || alwaysChecks ? missed(report) : [];
  for (const { name } of failed) console.error(`Missed: ${name}`);
  if (failed.length) process.exitCode = 1;
}
