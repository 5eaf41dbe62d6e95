// Builds the React profile's libraries into dist/profiles/react/.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, digest } from "./cache.mjs";
import { compile } from "./compile.mjs";
import { groups } from "./groups.mjs";

/**
 * Writes the assets, and returns the esbuild plugin behind the profile's `import … from "libraries:assets"`.
 * Each asset is a module that exports text, imported by a literal path: the one form that every bundler follows.
 * @param {string} dist
 * @returns {Promise<import("esbuild").Plugin>}
 */
export async function buildLibraries(dist) {
  const folder = join(dist, "profiles/react");
  mkdirSync(folder, { recursive: true });
  /** @type {Record<string, string>} */
  const files = {};
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => {
    files[name] = `${name}-${digest(text).slice(0, 6)}.js`;
    writeFileSync(join(folder, files[name]), `export default ${JSON.stringify(text)};\n`);
  };

  /** @type {Record<string, { exports?: string[] }>} */
  const libraries = { vivarium: { exports: ["useApi"] } };
  for (const group of groups) {
    const sources = ["scripts/lib/libraries/compile.mjs", ...(group.sources ?? [])];
    const { modules } = await (group.fresh ? compile(group) : cached(group.name, JSON.stringify(group), sources, () => compile(group)));
    write(group.name, modules.map((module) => module.code).join("\n"));
    if (group.name === "react") for (const { id, exports } of modules) libraries[id] = { exports };
  }
  write("index", JSON.stringify({ libraries }));

  const rows = Object.entries(files).map(([name, file]) => `"${name}":["${file}",()=>import("./react/${file}")]`);
  return {
    name: "libraries",
    setup(bundler) {
      bundler.onResolve({ filter: /^libraries:assets$/ }, ({ path }) => ({ path, namespace: "libraries" }));
      bundler.onResolve({ filter: /./, namespace: "libraries" }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: "libraries" }, () => ({ contents: `export default {${rows}}` }));
    },
  };
}
