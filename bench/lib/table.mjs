// A report as a table, for a terminal or for Markdown.

/** @typedef {import("./summary.mjs").Report} Report */
/** @typedef {import("./summary.mjs").Row} Row */

/** @param {Report} report */
export const missed = (report) => report.rows.filter((row) => row.pass === false);

/** Three significant digits, but whole numbers in full. */
export function formatNumber(/** @type {number | string} */ value) {
  if (typeof value !== "number") return String(value);
  return Math.abs(value) >= 100 ? Math.round(value).toLocaleString("en-US") : String(Number(value.toPrecision(3)));
}

/** @param {Row} row */
export function formatValue({ value, unit }) {
  return `${formatNumber(value)}${/^(x|%|$)/.test(unit) ? "" : " "}${unit}`;
}

/** @param {Row} row */
function cells(row) {
  const { name, spread = "", target = "", pass, stages = {} } = row;
  const range = Array.isArray(spread) ? spread.map(formatNumber).join(" to ") : spread;
  const parts = Object.entries(stages).filter(([, ms]) => ms >= 0.5);
  return [
    name,
    formatValue(row),
    typeof range === "number" ? `±${formatNumber(range * 100)}%` : range,
    pass === undefined ? `${target}` : `${target}: ${pass ? "met" : "MISSED"}`,
    parts.map(([stage, ms]) => `${stage} ${Math.round(ms)}`).join(", "),
  ];
}

/**
 * The heading and the rows, less the columns that no row uses.
 * @param {Row[]} rows
 */
function grid(rows) {
  const body = rows.map(cells);
  const used = (/** @type {unknown} */ _, /** @type {number} */ column) => body.some((line) => line[column]);
  return [["Measure", "Value", "Spread", "Target", "Stages, ms"], ...body].map((line) => line.filter(used));
}

/** @param {Report} report */
export function formatText({ title, method, unfair, rows }) {
  const table = grid(rows);
  const widths = table[0].map((_, column) => Math.max(...table.map((line) => line[column].length)));
  const lines = table.map((line) =>
    line.map((cell, column) => (column === 1 ? cell.padStart(widths[1]) : cell.padEnd(widths[column]))),
  );
  return [
    `\n${title}\n${"=".repeat(title.length)}`,
    ...lines.map((line) => line.join("  ").trimEnd()),
    wrap(`\nMethod: ${method}`),
    wrap(`Where it is unfair: ${[unfair].flat().join(" ")}`),
  ].join("\n");
}

/** @param {Report} report */
export function formatMarkdown({ rows }) {
  const line = (/** @type {string[]} */ items) => `| ${items.map((item) => item.replaceAll("|", "\\|")).join(" | ")} |`;
  const [head, ...body] = grid(rows);
  return [head, head.map((_, column) => (column === 1 ? "---:" : "---")), ...body].map(line).join("\n");
}

/** @param {string} text */
function wrap(text) {
  return text.replace(/(.{1,110})(?: +|$)/gm, "$1\n").trimEnd();
}
