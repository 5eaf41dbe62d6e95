// Builds the React profile's libraries into dist/profiles/react/.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, digest } from "../../build/cache.mjs";
import { compile } from "../../build/compile.mjs";
import { pack } from "../../build/pack.mjs";
import { licences, manifest, packageName } from "../../build/packages.mjs";
import { groups, primitives, SHARED } from "./groups.mjs";
import { readIcons, TABLER } from "./icons.mjs";
import { describePrimitives } from "./props.mjs";

const HERE = "profiles/react/build";
const versionOf = (/** @type {string} */ specifier) => manifest(`node_modules/${packageName(specifier)}`)?.version;

/**
 * Writes the assets, and returns the esbuild plugin behind the profile's `import … from "libraries:assets"`.
 * Each asset is a module that exports text, imported by a literal path: the one form that every bundler follows.
 * @param {string} dist
 * @returns {Promise<import("esbuild").Plugin>}
 */
export async function buildLibraries(dist) {
  const [built, icons, described] = await Promise.all([
    Promise.all(groups.map(async (group) => ({ group, ...(await buildGroup(group)) }))),
    cached("icons", "", [`${HERE}/icons.mjs`], readIcons),
    cached("props", "", [`${HERE}/props.mjs`, "profiles/react/ui"], () => describePrimitives(primitives)),
  ]);
  const { assets, needs } = pack(built, (id) => SHARED.includes(id) || id.startsWith("vivarium/"));
  // The protocol's EAGER. Most of these two, and of Tailwind's code that follows them, runs in the first render.
  for (const name of ["react", "runtime"]) assets.set(name, `//# allFunctionsCalledOnLoad\n${assets.get(name)}`);

  /** @type {import("../manifest.js").Manifest} */
  const index = { libraries: {}, icons: {} };
  for (const { group, modules } of built) {
    for (const { id, exports } of modules) {
      if (!exports || id.startsWith("vivarium/")) continue;
      const version = /^(@\/|next)/.test(id) ? undefined : versionOf(id);
      index.libraries[id] = { exports: exports.join(" "), assets: group.name === "react" ? [] : needs(id), version };
    }
  }
  for (const [specifier, shards] of Object.entries(icons.sets)) {
    const name = specifier.replace(/\W+/g, "-").replace(/^-/, "");
    shards.forEach((shard, at) => assets.set(`${name}-${at}`, JSON.stringify(shard)));
    assets.set(`${name}-all`, JSON.stringify(Object.assign({}, ...shards)));
    const names = shards.map(Object.keys);
    const contents =
      specifier === TABLER
        ? { starts: names.map(([first]) => first) }
        : { shards: names.map((list) => list.join(" ")) };
    index.icons[specifier] = { asset: name, ...contents, version: versionOf(specifier) };
  }
  // The props follow on a line of their own, which is parsed only for a catalogue.
  assets.set("index", `${JSON.stringify(index)}\n${JSON.stringify(described.modules)}`);

  const folder = join(dist, "profiles/react");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "LICENSES.txt"), licences([...built, icons].flatMap((result) => result.packages)));
  const rows = Array.from(assets, ([name, text]) => {
    const file = `${name}-${digest(text).slice(0, 6)}.js`;
    writeFileSync(join(folder, file), `export default ${JSON.stringify(text)};\n`);
    return `"${file}":()=>import("./react/${file}")`;
  });
  return {
    name: "libraries",
    setup(bundler) {
      bundler.onResolve({ filter: /^libraries:assets$/ }, ({ path }) => ({ path, namespace: "libraries" }));
      bundler.onResolve({ filter: /./, namespace: "libraries" }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace: "libraries" }, () => ({ contents: `export default {${rows}}` }));
    },
  };
}

/** @param {import("../../build/compile.mjs").Group} group */
function buildGroup(group) {
  const make = () => compile({ ...group, uses: [...SHARED, ...(group.uses ?? [])] });
  const sources = ["profiles/build/compile.mjs", ...(group.sources ?? [])];
  return group.fresh ? make() : cached(group.name, JSON.stringify([group, SHARED]), sources, make);
}
