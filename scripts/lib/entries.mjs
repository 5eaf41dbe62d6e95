// The package's entry points, read from the `exports` of package.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

export const dist = join(root, "dist");

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/**
 * `name` is the built file's path in dist/, without its extension.
 * @type {{ specifier: string, source: string, name: string }[]}
 */
export const entries = Object.entries(manifest.exports)
  .filter(([, entry]) => entry.types)
  .map(([subpath, entry]) => ({
    specifier: manifest.name + subpath.slice(1),
    source: entry.types.replace("./dist/types/", "").replace(/\.d\.ts$/, ".ts"),
    name: entry.default.replace("./dist/", "").replace(/\.js$/, ""),
  }));
