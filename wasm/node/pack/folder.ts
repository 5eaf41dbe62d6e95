// Writes the folder that a profile's `packages` reads. profiles/shared/packed.ts has its format.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Module, provide } from "../../../profiles/build/compile.mjs";
import { pack, toFile } from "../../../profiles/build/pack.mjs";
import { licences, packageName } from "../../../profiles/build/packages.mjs";
import {
  type Needs,
  PACKED_INDEX,
  PACKED_VERSION,
  type PackedIndex,
  scriptOf,
} from "../../../profiles/shared/packed.js";
import { attempt, Failure } from "../failure.js";
import { isFile } from "../inputs.js";
import type { Bundled } from "./bundle.js";
import type { Entry } from "./entries.js";
import { listExports } from "./exports.js";

const LICENCES = "LICENSES.txt";

/** Gives what the folder holds now. It is refused if writing to it would destroy something else. */
export function checkFolder(out: string): PackedIndex | undefined {
  const foreign = (name: string) =>
    new Failure(`${join(out, name)} was not written by this version of viv pack; choose another --out`);
  if (isFile(out)) throw new Failure(`${out} is a file, and --out must be a folder`);
  if (!existsSync(join(out, PACKED_INDEX))) {
    if (existsSync(join(out, LICENCES))) throw foreign(LICENCES);
    return undefined;
  }
  try {
    const index = JSON.parse(readFileSync(join(out, PACKED_INDEX), "utf8")) as PackedIndex;
    if (index.formatVersion === PACKED_VERSION) return index;
  } catch {
    // Refused below.
  }
  throw foreign(PACKED_INDEX);
}

/** Gives the names that the folder held before, and holds no more. */
export async function writeFolder(out: string, { entries, group, modules, packages }: Bundled): Promise<string[]> {
  const byId = new Map(modules.map((module) => [module.id, module]));
  const { assets, needs } = pack([{ group, modules }], (id) => !byId.has(id));
  const files = new Map<string, string>();
  const write = (name: string, text: string) => {
    const [file, contents] = toFile(name.replace(/[^\w-]+/g, "-"), text);
    return files.set(file, contents) && file;
  };
  const fileOf = new Map(Array.from(assets, ([name, text]) => [name, write(name, text)]));
  const needsOf = (id: string): Needs => ({
    files: needs(id).map((name) => fileOf.get(name)!),
    uses: usesOf(id, byId),
  });

  const index: PackedIndex = { formatVersion: PACKED_VERSION, libraries: {}, parts: {} };
  const exports = await listExports(entries, modules);
  for (const entry of entries) {
    const { specifier, need, home } = entry;
    const { version, description } = home?.manifest ?? {};
    const isNamed = need === "named";
    const about = { isNamed, version, description: isNamed ? description?.replace(/\s+/g, " ") : undefined };
    index.libraries[specifier] = {
      ...about,
      ...needsOf(specifier),
      exports: exports.get(specifier)!,
      hasMore: !!byId.get(specifier)!.commonjs,
    };
    const script = classicScriptOf(entry);
    if (script)
      index.parts[scriptOf(specifier)] = {
        files: [write(`${specifier}-script`, provide(scriptOf(specifier), script))],
        uses: [],
      };
  }
  for (const id of modules.flatMap(({ later = [] }) => later))
    if (byId.has(id) && !index.libraries[id]) index.parts[id] = needsOf(id);
  files.set(LICENCES, licences(packages, true));
  // It comes last, so that a page never finds an index whose files are not there.
  files.set(PACKED_INDEX, `${JSON.stringify(index)}\n`);

  const before = checkFolder(out);
  attempt(`write ${out}`, () => {
    mkdirSync(out, { recursive: true });
    for (const [name, contents] of files) writeFileSync(join(out, name), contents);
    for (const name of Object.values({ ...before?.parts, ...before?.libraries }).flatMap((each) => each.files))
      if (!files.has(name)) rmSync(join(out, basename(name)), { force: true });
  });
  return Object.entries(before?.libraries ?? {}).flatMap(([name, { isNamed }]) =>
    isNamed && !index.libraries[name] ? name : [],
  );
}

function usesOf(id: string, byId: Map<string, Module>): string[] {
  const reached = new Set([id]);
  for (const next of reached) for (const required of byId.get(next)?.requires ?? []) reached.add(required);
  return [...reached].filter((name) => !byId.has(name) && name !== "vivarium/kernel").sort();
}

/** What a page gets from a CDN: a file that finds no module loader, and so sets its global. */
function classicScriptOf({ path, home }: Entry): string | undefined {
  if (!home || path !== packageName(path)) return undefined;
  const { unpkg, jsdelivr, main = "index.js", peerDependencies } = home.manifest;
  const file = [unpkg, jsdelivr, main].map((name) => join(home.folder, String(name))).find(isFile);
  const text =
    file && !peerDependencies?.react ? readFileSync(file, "utf8").replace(/^\/\/# sourceMappingURL=.*/gm, "") : "";
  const isClassic =
    text.slice(0, 20_000).includes(".amd") || (!!text && !!(unpkg ?? jsdelivr) && !/^\s*(import|export)\b/m.test(text));
  return isClassic ? `(function(require,module,exports,define){${text}\n}).call(globalThis)` : undefined;
}
