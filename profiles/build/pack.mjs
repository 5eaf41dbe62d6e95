// Decides which modules travel together, and which assets each entry needs.
import { createHash } from "node:crypto";

/** A module this small that several main entries need is not worth a request of its own. */
const SMALL = 5000;

/**
 * @param {{ group: import("./compile.mjs").Group, modules: import("./compile.mjs").Module[] }[]} built
 * @param {(id: string) => boolean} isGiven Whether the frame has a module from the start, or asks for it by itself.
 * @returns {{ assets: Map<string, string>, needs: (id: string) => string[] }}
 */
export function pack(built, isGiven) {
  const byId = new Map(built.flatMap(({ modules }) => modules.map((module) => [module.id, module])));
  /** The modules behind one, short of those that are given. */
  const reach = (/** @type {string} */ id, found = new Set()) => {
    found.add(id);
    for (const next of byId.get(id)?.requires ?? []) {
      if (!found.has(next) && !isGiven(next)) reach(next, found);
    }
    return found;
  };

  /** @type {Map<string, string>} */
  const homes = new Map();
  /** @type {Map<string, string>} */
  const assets = new Map();
  for (const { group, modules } of built) {
    const later = modules.flatMap((module) => module.later ?? []).filter((id) => id.startsWith(`${group.name}#`));
    const entries = group.main ?? [...new Set([...Object.keys(group.entries), ...later])];
    // Whatever comes later finds the group's own entries there already.
    const first = new Set(group.lazy && !group.apart ? Object.keys(group.entries).flatMap((id) => [...reach(id)]) : []);
    const reached = entries.map((id) => reach(id));
    const names = new Map();
    for (const { id, code } of modules) {
      const users = entries.filter((_, index) => reached[index].has(id));
      const common =
        group.main &&
        !group.apart &&
        users.length > 0 &&
        (users.length > 20 || code.length < SMALL / (users.length > 2 ? 1 : 5));
      const key = users.length > 0 ? users.join() : code.length < SMALL && !group.apart ? "packages" : id;
      if (!names.has(key)) {
        const only = users.length === 1 ? users[0].split(/[/#]/).at(-1) : users.length ? `shared${names.size}` : "";
        names.set(key, only || (key === "packages" ? key : `extra${names.size}`));
      }
      const part = common ? "base" : names.get(key);
      const home = !group.split || first.has(id) || part === group.name ? group.name : `${group.name}-${part}`;
      homes.set(id, home);
      assets.set(home, `${assets.get(home) ?? ""}${code}\n`);
    }
  }
  const homeOf = (/** @type {string} */ id) => {
    if (!homes.has(id)) throw new Error(`A library requires "${id}", which no group provides.`);
    return homes.get(id);
  };
  return { assets, needs: (id) => [...new Set(Array.from(reach(id), homeOf))] };
}

/**
 * An asset is a module that exports text, imported by a literal path: the one form that every bundler follows.
 * @param {string} name
 * @param {string} text
 * @returns {[file: string, contents: string]}
 */
export function toFile(name, text) {
  const hash = createHash("sha256").update(text).digest("hex").slice(0, 6);
  return [`${name}-${hash}.js`, `export default ${JSON.stringify(text)};\n`];
}
