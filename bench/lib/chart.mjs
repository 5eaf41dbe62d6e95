// The reports as one SVG bar chart. Rows that share a group (the name up to its colon) and a unit share a scale.
import { formatValue } from "./table.mjs";

const WIDTH = 900;
const LEFT = 330;
const BAR = 380;
const LINE = 20;

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {import("./summary.mjs").Row} row */
function split({ name }) {
  const colon = name.lastIndexOf(": ");
  return colon < 0 ? ["", name] : [name.slice(0, colon), name.slice(colon + 2)];
}

/** @type {(reports: import("./summary.mjs").Report[], machine: string) => string} */
export function formatChart(reports, machine) {
  const parts = [];
  let y = 8;
  /** @type {(x: number, words: string, attributes?: string) => void} */
  const write = (x, words, attributes = "") =>
    parts.push(`<text x="${x}" y="${y}" ${attributes}>${escape(words)}</text>`);

  for (const { title, rows } of reports) {
    y += LINE * 1.5;
    write(16, title, 'font-size="16" font-weight="bold"');
    let lastGroup = "";
    for (const row of rows) {
      const [group, label] = split(row);
      if (group !== lastGroup) y += group ? LINE * 1.2 : LINE * 0.4;
      if (group && group !== lastGroup) write(16, group, 'font-weight="bold"');
      lastGroup = group;
      y += LINE;

      const extent = ({ value, spread }) => (Array.isArray(spread) ? Math.max(value, ...spread) : value);
      const alike = rows.filter((other) => other.unit === row.unit && split(other)[0] === group);
      const longest = Math.max(row.unit === "%" ? 100 : row.unit === "x" ? 1 : 1e-9, ...alike.map(extent));
      const length = (/** @type {number} */ value) => Math.round(Math.max(0, value / longest) * BAR);
      const color = row.pass === undefined ? "#8fa3b3" : row.pass ? "#1a9460" : "#cf3f34";
      write(LEFT - 8, label, 'text-anchor="end"');
      parts.push(`<rect x="${LEFT}" y="${y - 11}" width="${length(row.value)}" height="13" rx="2" fill="${color}"/>`);
      if (Array.isArray(row.spread)) {
        const [low, high] = row.spread.map((value) => LEFT + length(value));
        parts.push(`<path d="M${low} ${y - 8}v7m0-3.5H${high}m0-3.5v7" fill="none" stroke="#1b231e"/>`);
      }
      const target = row.target === undefined ? "" : ` (${row.target}${row.pass === false ? ", missed" : ""})`;
      write(LEFT + length(extent(row)) + 8, formatValue(row) + target);
    }
  }
  y += LINE * 1.5;
  write(16, machine, 'fill="#5c6860"');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + LINE}" width="${WIDTH}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}
