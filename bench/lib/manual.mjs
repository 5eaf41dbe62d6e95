// The figures that docs/performance.md shows, and its chart. The full tables are the benchmarks' own output.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";
import { formatChart } from "./chart.mjs";
import { formatValue } from "./table.mjs";

const MANUAL = join(root, "docs/performance.md");
const CHART = join(root, "docs/performance.svg");

const sizes = (label, name) => [label, ...["small", "median", "large"].map((size) => `^${size} .*, ${name}$`)];

/** By benchmark: the label of a line in the manual, and a pattern for the name of each row that the line shows. */
const LINES = {
  pixels: [
    sizes("Cold", "cold: vivarium"),
    sizes("Cold, against the baseline", "cold: vivarium / baseline"),
    sizes("Cold at 10 Mbit/s, against the baseline", "cold at 10 Mbit/s: vivarium / baseline"),
    sizes("Cold from a stored result, against the floor", "cold from a stored result: vivarium / floor"),
    sizes("Mounted beforehand, against the baseline", "mounted beforehand: vivarium / baseline"),
    sizes("An edit", "an edit: vivarium"),
    sizes("An edit, against the baseline", "an edit: vivarium / baseline"),
    sizes("An edit, against the floor", "an edit: vivarium / floor"),
    sizes("The tenth sandbox, against the first", "the tenth sandbox: tenth / first"),
    sizes("Download for a first render", "download: vivarium"),
  ],
  size: [
    ["Wasm that a sandbox starts with, and the whole one", "^wasm$", "^the whole wasm"],
    ["JavaScript for a first paint", "for a first paint$"],
  ],
  transform: [
    ["Speed against Sucrase: Node, Chromium", "^Node: speed of Vivarium / Suc", "^Chromium: speed of Vivarium / Suc"],
  ],
  project: [
    [
      "100 files against Vite: first render, an edit",
      "^first render: 100 files / Vite$",
      "^an edit: 100 files / Vite$",
    ],
    ["An edit in 100 files, against one in 3", "^an edit: 100 files / 3 files$"],
  ],
  app: [["Speed of an app against Vite's start: Tailwind 3, 4", "3: Vite / Vivarium", "4: Vite / Vivarium"]],
  page: [["A page against `srcdoc`: listeners, 56 attributes", "^listeners, first.* / ", "^attributes, first.* / "]],
  stream: [["Text written at a stream's first content", "first content: streamed$"]],
  tasks: [["Host tasks over 50 ms in a 170 KB stream: in a worker, not", "ms: worker$", "ms: page$"]],
  scale: [
    ["An edit context among 50,000 elements, against 1,000", "^createEditContext, table screen: large / small"],
    ["Heap growth over 1,000 edits", "^heap growth"],
  ],
  script: [["A script against a bare worker: a call, a warm run", "^chromium: a call, ", "^chromium: a warm run, "]],
  service: [["The service's throughput, against Sucrase", "^Throughput: viv over"]],
};

/**
 * Rewrites the lines of the manual that this benchmark gives.
 * @param {string} name
 * @param {import("./summary.mjs").Report} report
 * @param {string} machine
 */
export function updateManual(name, report, machine) {
  const lines = readFileSync(MANUAL, "utf8").split("\n");
  for (const [label, ...patterns] of LINES[name] ?? []) {
    const rows = patterns.map((pattern) => report.rows.find((row) => new RegExp(pattern).test(row.name)));
    const at = lines.findIndex((line) => line.startsWith(`| ${label} |`));
    if (at < 0 || rows.includes(undefined)) throw new Error(`The manual and ${name} do not both have "${label}".`);
    const values = rows.map((row) => (row.pass === false ? `**${formatValue(row)}**` : formatValue(row)));
    const targets = rows.map(({ target }) => target ?? "none");
    const target = new Set(targets).size > 1 ? targets.join(", ") : (rows[0].target ?? "");
    lines[at] = `| ${label} | ${values.join(", ")} | ${target} |`;
  }
  writeFileSync(MANUAL, lines.join("\n"));
  if (name !== "pixels") return;
  const rows = report.rows.filter(
    (row) => row.unit === "ms" && /^median .*, (cold|mounted \w+|an edit):/.test(row.name),
  );
  writeFileSync(CHART, formatChart([{ ...report, rows }], machine));
}
