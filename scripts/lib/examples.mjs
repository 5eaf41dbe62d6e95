// Reads the model-written examples, for the playground, the tests and the benchmarks.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, parse, sep } from "node:path";
import { root } from "./run.mjs";

const folder = join(root, "docs/playground/examples");
/** An example that is a folder starts here, as v0's output does. */
const ENTRY = "app/page.tsx";

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string} about What its first line says that it is.
 * @property {string} filename The entry's.
 * @property {string | { files: Record<string, string>, entry: string }} source As `render` takes it.
 */

/** @returns {Example[]} */
export function readExamples() {
  return readdirSync(folder).sort().map(readExample);
}

/**
 * Those for the HTML profile.
 * @returns {Example[]}
 */
export function readPages() {
  const pages = join(root, "docs/playground/pages");
  return readdirSync(pages)
    .sort()
    .map((filename) => {
      const source = readFileSync(join(pages, filename), "utf8");
      return { name: parse(filename).name, about: about(filename, source), filename, source };
    });
}

/**
 * @param {string} item A file or a folder.
 * @returns {Example}
 */
function readExample(item) {
  const path = join(folder, item);
  const { name, ext } = parse(item);
  if (statSync(path).isFile()) {
    const source = readFileSync(path, "utf8");
    // A chat answer has no file name of its own.
    return { name, about: about(item, source), filename: ext === ".md" ? "App.tsx" : item, source };
  }
  const names = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => statSync(join(path, file)).isFile())
    .map((file) => file.replaceAll(sep, "/"))
    .sort();
  const files = Object.fromEntries([ENTRY, ...names].map((file) => [file, readFileSync(join(path, file), "utf8")]));
  return { name, about: about(item, files[ENTRY]), filename: ENTRY, source: { files, entry: ENTRY } };
}

/**
 * @param {string} item
 * @param {string} text
 */
function about(item, text) {
  const mark = /^(?:\/\/|%%|<!--) Model-written example: (.+?)(?: -->)?\r?\n/.exec(text);
  if (!mark) throw new Error(`The first line of the example ${item} must start with "// Model-written example: ".`);
  return mark[1];
}
