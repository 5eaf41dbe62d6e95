// Keeps what the slow steps of the libraries' build made, for as long as their inputs stay the same.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";
import { manifest } from "./packages.mjs";

const folder = join(root, "node_modules/.cache/vivarium-libraries");

/** @param {...string} parts */
export const digest = (...parts) => createHash("sha256").update(parts.join("\0")).digest("hex");

/**
 * The result of `make`, from the cache unless `key`, one of `sources` or a package or file that it names has changed.
 * @template {{ packages: string[], files?: string[] }} Result
 * @param {string} name
 * @param {string} key
 * @param {string[]} sources Files and folders, from the top of the checkout.
 * @param {() => Promise<Result>} make `packages` are the folders of those that it read, and `files` the rest.
 * @returns {Promise<Result>}
 */
export async function cached(name, key, sources, make) {
  const file = join(folder, `${name}-${digest(key, ...sources.flatMap(contents)).slice(0, 16)}.json`);
  /** @param {Result} result */
  const versions = ({ packages, files = [] }) =>
    digest(...["node_modules/esbuild", ...packages].map((path) => manifest(path)?.version), ...files.flatMap(contents));
  if (existsSync(file)) {
    const stored = JSON.parse(readFileSync(file, "utf8"));
    if (stored.versions === versions(stored.result)) return stored.result;
  }
  const result = await make();
  // Another build may be reading this entry, so it appears whole or not at all.
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify({ versions: versions(result), result }));
  renameSync(`${file}.${process.pid}`, file);
  return result;
}

/** @type {(path: string) => string[]} */
function contents(path) {
  const full = join(root, path);
  if (!existsSync(full)) return [];
  if (!statSync(full).isDirectory()) return [path, readFileSync(full, "utf8")];
  return readdirSync(full)
    .sort()
    .flatMap((name) => contents(`${path}/${name}`));
}
