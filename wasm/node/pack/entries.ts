// What there is to pack: the modules that were named, and the subpaths, style sheets and peers that come with them.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { packageName } from "../../../profiles/build/packages.mjs";
import type { CatalogModule } from "../../../profiles/shared/catalog.js";
import { Failure } from "../failure.js";
import { isFile, isFolder } from "../inputs.js";

export interface Entry {
  specifier: string;
  /** What is resolved, and the folder that it is resolved from. */
  path: string;
  from: string;
  /** What follows if it cannot be packed: a failure, a warning, or nothing. */
  need: "named" | "wanted" | "optional";
  /** Undefined for a module of the host's own. */
  home?: { folder: string; manifest: Manifest };
}

interface Manifest {
  version?: string;
  description?: string;
  main?: string;
  unpkg?: string;
  jsdelivr?: string;
  exports?: unknown;
  peerDependencies?: Record<string, string>;
}

const OURS = /^(vivarium|react|react-dom)(\/|$)/;
/** A package with more, such as one for each icon, gets only those that are named. */
const MAX_SUBPATHS = 300;

/** `operand` is a specifier, or `./file=specifier`. A package is sought from each of `folders`. */
export function readEntry(operand: string, folders: string[]): Entry {
  const [, path = operand, specifier = operand] = /^(.+)=([^=]+)$/.exec(operand) ?? [];
  if (OURS.test(specifier)) throw new Failure(`${specifier} is the profile's own, and cannot be packed`);
  if (/^(\.|\/|[a-z]:\\)/i.test(specifier))
    throw new Failure(`say what a source imports ${specifier} as: ${specifier}=@acme/ui`);
  if (/^(\.|\/|[a-z]:\\)/i.test(path) || (path !== specifier && isFile(path))) {
    if (!isFile(path) && !isFolder(path)) throw new Failure(`cannot read ${path}: no such file or folder`);
    return { specifier, path: resolve(path), from: folders[0]!, need: "named" };
  }
  const name = packageName(path);
  const from = folders.find((folder) => findPackage(name, folder));
  if (!from) throw new Failure(`${name} is not installed here; install it with npm install ${name}`);
  return { specifier, path, from, need: "named", home: findPackage(name, from) };
}

function findPackage(name: string, from: string): Entry["home"] {
  const file = join(from, "node_modules", name, "package.json");
  if (!isFile(file)) return dirname(from) === from ? undefined : findPackage(name, dirname(from));
  return {
    folder: realpathSync(dirname(file)),
    manifest: JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")) as Manifest,
  };
}

/** `whole` are the entries that also bring their subpaths. */
export function withCompanions(entries: Entry[], builtIn: CatalogModule[], whole: Entry[]): Entry[] {
  const all = new Map(entries.toReversed().map((entry) => [entry.specifier, entry]));
  const add = (entry: Entry) => all.has(entry.specifier) || all.set(entry.specifier, { ...entry, need: "optional" });
  for (const entry of all.values()) {
    const { specifier, path, home } = entry;
    if (!home) continue;
    // A source that imports a peer must get the very copy that the package uses.
    for (const peer of Object.keys(home.manifest.peerDependencies ?? {})) {
      const found =
        !builtIn.some((module) => module.specifier === peer) &&
        !/^(@types\/|next$|typescript$|react-native|expo)/.test(peer) &&
        findPackage(peer, home.folder);
      if (found) add({ specifier: peer, path: peer, from: home.folder, need: "optional", home: found });
    }
    if (path !== packageName(path)) continue;
    const subpaths = [...sheetsOf(home.folder), ...(whole.includes(entry) ? subpathsOf(home.manifest) : [])];
    for (const subpath of subpaths) add({ ...entry, specifier: `${specifier}/${subpath}`, path: `${path}/${subpath}` });
    // Some packages are nothing but their subpaths.
    const listed = Object.keys(Object(home.manifest.exports));
    if (listed[0]?.startsWith("./") && !listed.includes(".")) all.delete(specifier);
  }
  return [...all.values()].sort((a, b) => (a.specifier < b.specifier ? -1 : 1));
}

function subpathsOf({ exports }: Manifest): string[] {
  const listed = Object.keys(Object(exports)).filter((key) => /^\.\/[^*]*[^*/]$/.test(key) && !key.endsWith(".json"));
  return listed.length > MAX_SUBPATHS ? [] : listed.map((key) => key.slice(2));
}

function sheetsOf(folder: string): string[] {
  const within = (below: string) =>
    isFolder(join(folder, below)) ? readdirSync(join(folder, below)).map((name) => below + name) : [];
  return ["", "dist/", "dist/css/", "css/", "lib/", "build/", "styles/"]
    .flatMap(within)
    .filter((name) => name.endsWith(".css"))
    .slice(0, 20);
}
