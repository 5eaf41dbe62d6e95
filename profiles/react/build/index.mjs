// Builds the React profile's libraries into dist/profiles/react/.
import { join } from "node:path";
import { root } from "../../../scripts/lib/run.mjs";
import { buildGroups, writeAssets } from "../../build/assets.mjs";
import { cached } from "../../build/cache.mjs";
import { pack } from "../../build/pack.mjs";
import { versionOf } from "../../build/packages.mjs";
import { describeModules } from "../../build/props.mjs";
import { groups, primitives, SHARED } from "./groups.mjs";
import { readIcons, TABLER } from "./icons.mjs";

const HERE = "profiles/react/build";

/** @param {string} dist */
export async function buildReactProfile(dist) {
  const [built, icons, described] = await Promise.all([
    buildGroups(groups, SHARED),
    cached("icons", "", [`${HERE}/icons.mjs`], readIcons),
    cached("props", "", ["profiles/build/props.mjs", "profiles/react/ui"], describePrimitives),
  ]);
  const { assets, needs } = pack(built, (id) => SHARED.includes(id) || id.startsWith("vivarium/"));
  // The protocol's EAGER. Most of these two, and of Tailwind's code that follows them, runs in the first render.
  for (const name of ["react", "runtime"]) assets.set(name, `//# allFunctionsCalledOnLoad\n${assets.get(name)}`);

  /** @type {import("../manifest.js").Manifest} */
  const index = { libraries: {}, icons: {} };
  for (const { group, modules } of built) {
    for (const { id, exports } of modules) {
      if (!exports || (id.startsWith("vivarium/") && !id.startsWith("vivarium/project"))) continue;
      const version = /^(@\/|next|vivarium)/.test(id) ? undefined : versionOf(id.replace(/@(\d+)$/, "$1"));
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

  const files = writeAssets(
    dist,
    "react",
    assets,
    [...built, icons].flatMap((result) => result.packages),
  );
  return { built, files };
}

async function describePrimitives() {
  const files = Object.entries(primitives).map(([specifier, file]) => [specifier, join(root, file)]);
  const modules = describeModules((await import("typescript")).default, Object.fromEntries(files));
  return { modules, packages: ["node_modules/typescript", "node_modules/radix-ui", "node_modules/@types/react"] };
}
