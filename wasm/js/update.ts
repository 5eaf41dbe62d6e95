// What a graph says of a new build, and the whole result that follows from it. No wasm is needed here.
import {
  type Diagnostic,
  FORMAT_VERSION,
  type Import,
  type Module,
  type ModuleFacts,
  type PageFacts,
  type Project,
  type RevisionMatch,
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
  page?: PageFacts;
  project?: Project;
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

  const modules = update.runs ? files.map(({ module }) => module) : [];
  const { page, project } = update;
  const siteCount = update.runs ? sites.length : 0;
  const linked = ok
    ? { modules, provided, libraries, mounts, ...(page && { page }), ...(project && { project }), siteCount }
    : null;
  const result: Linkable = defineLazily(
    { ok, diagnostics, filenames, linked, formatVersion: FORMAT_VERSION, profile, language, source } as const,
    "sites",
    () => files.flatMap((file, number) => readSites(file.sites, number)),
  );
  filesOfResult.set(result, files);
  return { result, matching: { sites, components, guesses } };
}

function wrongBase(): never {
  throw new TypeError("applyUpdate needs the result that it gave for the update's base.");
}
