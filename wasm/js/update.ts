// What a graph says of a new build, and the whole result that follows from it. No wasm is needed here.
import {
  type Diagnostic,
  FORMAT_VERSION,
  type Import,
  type Module,
  type ModuleFacts,
  type RevisionMatch,
  type Slot,
  type Source,
} from "./generated.js";
import { defineLazily, readSites } from "./tables.js";
import type { Linkable } from "./types.js";

/** A build, told as its difference from its base. It survives a structured clone. */
export interface Update {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The profile's name. */
  profile: string | null;
  language: string;
  filenames: string[];
  libraries: Import[];
  provided: Record<string, string>;
  mounts: boolean | null;
  /** False after an error, and while a stream has nothing to show. */
  runs: boolean;
  /** For each file, what it gave; or its number in the base, if it gave the same there. */
  files: (BuiltFile | number)[];
  /** For each file, the base's site that each of its own continues; or the first of those, if the rest follow it. */
  continued: (number[] | number)[];
  components: RevisionMatch["components"];
  guesses: RevisionMatch["guesses"];
  /** How many files had to be parsed. */
  parsed: number;
}

export interface BuiltFile {
  module: Module & ModuleFacts;
  /** Their slots count sites from the file's first. */
  groups: Slot[][];
  /** The file's sites, as a table that is read only if they are asked for. */
  sites: string;
}

const filesOfResult = new WeakMap<Linkable, BuiltFile[]>();

/**
 * The whole result of an update, and how its sites continue those of `base`, both numbered across files.
 * `base` is what this function gave for the update's base. A module that has not changed is the very object of `base`.
 */
export function applyUpdate(
  base: Linkable | undefined,
  update: Update,
  source: Source,
): { result: Linkable; matching: RevisionMatch } {
  const { ok, diagnostics, profile, language, filenames, libraries, provided, mounts, components, guesses } = update;
  const before = base && filesOfResult.get(base);
  const files = update.files.map((file) => (typeof file === "number" ? (before?.[file] ?? wrongBase()) : file));

  const sites: number[] = [];
  update.continued.forEach((old, file) => {
    const { siteCount } = files[file]!.module;
    for (let site = 0; site < siteCount; site++) sites.push(typeof old === "number" ? old + site : old[site]!);
  });

  const running = update.runs ? files : [];
  const modules = running.map(({ module }) => module);
  const rest = { modules, provided, libraries, mounts, siteCount: update.runs ? sites.length : 0 };
  const linked = ok ? defineLazily(rest, "groups", () => groupsAcross(running)) : null;
  const result: Linkable = defineLazily(
    { ok, diagnostics, filenames, linked, formatVersion: FORMAT_VERSION, profile, language, source } as const,
    "sites",
    () => files.flatMap((file, number) => readSites(file.sites, number)),
  );
  filesOfResult.set(result, files);
  return { result, matching: { sites, components, guesses } };
}

/** The groups of one file, whose slots count sites from its first. Undefined unless `applyUpdate` made `result`. */
export function ownGroups(result: Linkable, file: number): Slot[][] | undefined {
  return filesOfResult.get(result)?.[file]?.groups;
}

function groupsAcross(files: BuiltFile[]): Slot[][] {
  let end = 0;
  return files.flatMap(({ module, groups }) => {
    const first = end;
    end += module.siteCount;
    const shift = (slot: Slot): Slot => (typeof slot === "string" ? slot : [first + slot[0], first + slot[1]]);
    return groups.map((slots) => slots.map(shift));
  });
}

function wrongBase(): never {
  throw new TypeError("applyUpdate needs the result that it gave for the update's base.");
}
