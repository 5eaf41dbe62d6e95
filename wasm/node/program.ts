// From an entry file to the program that it heads: the file, and the local files that it imports.
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Source, Transformer } from "../js/index.js";
import { forwardSlashes, isFile, isWithin, readText } from "./inputs.js";

export interface Program {
  source: Source;
  /** For a lone file. Several files carry their own names. */
  filename?: string;
  /** The folder that the names are relative to. */
  folder: string;
}

const EXTENSIONS = [".tsx", ".ts", ".jsx", ".js", ".mjs", ".json"];
const SCRIPT = /\.(tsx?|jsx?|m[tj]s)$/i;
const IMPORTABLE = /\.(tsx?|jsx?|m[tj]s|json|css)$/i;

export interface ProgramOptions {
  transformer: Transformer;
  encoding?: string;
  /** Hears of every path that is tried, found or not: a change to any of them changes the program. */
  onPath?(path: string): void;
}

/** An import that leads to no file is left for the transform to report, with its range. */
export function gatherProgram(entryPath: string, entryText: string, options: ProgramOptions): Program {
  const { transformer, encoding, onPath } = options;
  const entry = resolve(entryPath);
  const texts = new Map([[entry, entryText]]);
  // A Map's iterator also visits what is added on the way.
  for (const [path, text] of texts) {
    if (path !== entry && !SCRIPT.test(path)) continue;
    for (const { specifier } of transformer.transform(text, { filename: basename(path) }).imports) {
      const found = candidates(specifier, dirname(path), dirname(entry)).find((candidate) => {
        onPath?.(candidate);
        return isFile(candidate);
      });
      if (found && !texts.has(found)) texts.set(found, readText(found, encoding));
    }
  }

  let folder = dirname(entry);
  if (texts.size === 1) return { source: entryText, filename: basename(entry), folder };
  for (const path of texts.keys()) {
    while (!isWithin(folder, path) && folder !== dirname(folder)) folder = dirname(folder);
  }
  const nameOf = (path: string) => forwardSlashes(relative(folder, path));
  const files = Object.fromEntries([...texts].map(([path, text]) => [nameOf(path), text]));
  return { source: { files, entry: nameOf(entry) }, folder };
}

/** A file of a program, named from the working folder as the user would write it. */
export function displayPath({ folder }: Pick<Program, "folder">, name: string): string {
  const path = resolve(folder, name);
  return isWithin(process.cwd(), path) ? relative(process.cwd(), path) : path;
}

function candidates(specifier: string, importerFolder: string, entryFolder: string): string[] {
  let base: string;
  if (/^\.\.?(\/|$)/.test(specifier)) base = join(importerFolder, specifier);
  else if (specifier.startsWith("@/")) base = join(entryFolder, specifier.slice(2));
  else return [];
  return [
    base,
    // TypeScript lets `./Card.js` mean Card.tsx.
    ...[".tsx", ".ts"].map((extension) => base.replace(/\.jsx?$/, extension)),
    ...EXTENSIONS.map((extension) => base + extension),
    ...EXTENSIONS.map((extension) => join(base, `index${extension}`)),
  ].filter((path) => IMPORTABLE.test(path));
}
