// From a profile's groups to the files in its folder of dist/profiles/, and the table that leads its loader to them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { cached } from "./cache.mjs";
import { compile } from "./compile.mjs";
import { toFile } from "./pack.mjs";
import { licences } from "./packages.mjs";
import { TOOLS } from "./tools.mjs";

/**
 * @param {import("./compile.mjs").Group[]} groups
 * @param {string[]} given The specifiers that every group requires, and none bundles.
 */
export function buildGroups(groups, given) {
  return Promise.all(
    groups.map(async (group) => {
      const make = () => compile({ ...group, uses: [...given, ...(group.uses ?? [])] }, TOOLS);
      const sources = ["profiles/build/compile.mjs", ...(group.sources ?? [])];
      const result = group.fresh ? make() : cached(group.name, JSON.stringify([group, given]), sources, make);
      return { group, ...(await result) };
    }),
  );
}

/**
 * @param {string} dist
 * @param {string} profile
 * @param {Map<string, string>} assets Their texts, by name.
 * @param {string[]} packages The folders of those that they are built from.
 * @returns {Map<string, string>} Their files, by name.
 */
export function writeAssets(dist, profile, assets, packages) {
  const folder = join(dist, "profiles", profile);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "LICENSES.txt"), licences(packages));
  const files = new Map();
  for (const [name, text] of assets) {
    const [file, contents] = toFile(name, text);
    files.set(name, file);
    writeFileSync(join(folder, file), contents);
  }
  return files;
}

/**
 * The esbuild plugin behind `import table from "libraries:<profile>"`.
 * @param {Record<string, Map<string, string>>} profiles The files of each, from its own folder.
 * @param {boolean} [isServed] The table has only their names, so that a bundler takes none of them.
 * @returns {import("esbuild").Plugin}
 */
export function assetTables(profiles, isServed) {
  return {
    name: "libraries",
    setup(bundler) {
      bundler.onResolve({ filter: /^libraries:/ }, ({ path }) => ({
        path: path.split(":")[1],
        namespace: "libraries",
      }));
      bundler.onResolve({ filter: /./, namespace: "libraries" }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: "libraries" }, ({ path: profile }) => {
        const row = (/** @type {string} */ file) =>
          `"${file}":${isServed ? null : `()=>import("./${posix.join(profile, file)}")`}`;
        return { contents: `export default {${Array.from(profiles[profile].values(), row)}}` };
      });
    },
  };
}
