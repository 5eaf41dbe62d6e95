// The npm packages that go into a build: which they are, their versions and their licences.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { root } from "../../scripts/lib/run.mjs";

/** The package that a specifier leads into. */
export const packageName = (/** @type {string} */ specifier) =>
  specifier.split("/", specifier[0] === "@" ? 2 : 1).join("/");

/** The folders of the packages that a build read. A module that a `browser` field switches off has no bytes. */
export function packagesOf(/** @type {import("esbuild").Metafile} */ { inputs }) {
  const folders = Object.entries(inputs).flatMap(([path, { bytes }]) => {
    const steps = path.split("node_modules/");
    return bytes && steps.length > 1 ? steps.with(-1, packageName(steps.at(-1))).join("node_modules/") : [];
  });
  return [...new Set(folders)].sort();
}

/**
 * The package.json in a folder, if it has one.
 * @param {string} path
 * @returns {{ name: string, version: string, license?: string } | undefined}
 */
export function manifest(path) {
  const file = resolve(root, path, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** That of the installed package that a specifier leads into. */
export const versionOf = (/** @type {string} */ specifier) =>
  manifest(`node_modules/${packageName(specifier)}`)?.version;

/**
 * @param {string[]} folders
 * @param {boolean} [areOthers] A host's packages may be its own, and state none.
 */
export function licences(folders, areOthers) {
  const sections = folders.map((folder) => {
    const { name, version, license } = manifest(folder) ?? {};
    const files = readdirSync(resolve(root, folder), { withFileTypes: true }).filter(
      (file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name),
    );
    const texts = files.map((file) => readFileSync(resolve(root, folder, file.name), "utf8").trim());
    if (!areOthers && !license && texts.length === 0)
      throw new Error(`${name} states no licence, so it cannot be shipped.`);
    const body =
      texts.join("\n\n") ||
      (license ? "The package states this licence, and has no file of it." : "The package states no licence.");
    return `${"=".repeat(80)}\n${name} ${version}${typeof license === "string" ? ` (${license})` : ""}\n\n${body}\n`;
  });
  return `The files in this folder are built from these packages.\n\n${[...new Set(sections)].sort().join("\n")}`;
}
