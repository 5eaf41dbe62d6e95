// Builds the HTML profile's renderer and libraries into dist/profiles/html/. What the React profile has too stays in
// that profile's folder.
import { buildGroups, writeAssets } from "../../build/assets.mjs";
import { pack } from "../../build/pack.mjs";
import { versionOf } from "../../build/packages.mjs";
import { groups } from "./groups.mjs";
import { packages } from "./packages.mjs";
import { readyMade } from "./ready-made.mjs";

const KERNEL = "vivarium/kernel";

/**
 * @param {string} dist
 * @param {Awaited<ReturnType<import("../../react/build/index.mjs").buildReactProfile>>} react
 */
export async function buildHtmlProfile(dist, react) {
  const [compiled, wrapped] = await Promise.all([
    buildGroups(groups, [KERNEL]),
    Promise.all(readyMade.map((make) => make())),
  ]);
  const own = [...compiled, ...wrapped];
  const all = [...react.built, ...own];
  const { assets, needs } = pack(all, (id) => id === KERNEL);
  const modules = new Map(all.flatMap((result) => result.modules.map((module) => [module.id, module])));

  /** @type {import("../manifest.js").Manifest} */
  const index = { packages: {}, assets: {} };
  const wanted = ["vivarium/mermaid", ...own.flatMap((result) => result.modules.flatMap(({ later = [] }) => later))];
  for (const { name, description, tags, addresses } of packages) {
    const ids = addresses.map(({ library }) => library).filter(Boolean);
    const imported = addresses.filter(({ as, library }) => as === "module" && modules.get(library)?.exports?.length);
    const exports = Object.fromEntries(
      imported.map(({ library }) => [library, modules.get(library).exports.join(" ")]),
    );
    index.packages[name] = { version: versionOf(name), description, tags, exports, addresses };
    wanted.push(...ids);
  }
  for (const id of wanted) index.assets[id] = needs(id);

  const used = new Set(["page", ...Object.values(index.assets).flat()]);
  const borrowed = [...react.files].filter(([name]) => used.delete(name));
  const texts = new Map([["index", JSON.stringify(index)], ...Array.from(used, (name) => [name, assets.get(name)])]);
  const files = writeAssets(
    dist,
    "html",
    texts,
    own.flatMap((result) => result.packages),
  );
  for (const [name, file] of borrowed) files.set(name, `../react/${file}`);
  return { files };
}
