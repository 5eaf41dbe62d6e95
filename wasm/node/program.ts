// From an entry file to the program that it heads: the file, and the local files that it imports.
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Source, Transformer } from "../js/index.js";
import { BAD_SOURCE, Failure } from "./failure.js";
import { forwardSlashes, isFile, isWithin, readText } from "./inputs.js";
import type { Decoder } from "./reading.js";

export interface Program {
  source: Source;
  /** For a lone file. Several files carry their own names. */
  filename?: string;
  /** The folder that the names are relative to. */
  folder: string;
}

export interface ProgramOptions {
  transformer: Transformer;
  decode: Decoder;
  /** Hears of every path that is tried, found or not: a change to any of them changes the program. */
  onPath?(path: string): void;
}

const EXTENSIONS = [".tsx", ".ts", ".jsx", ".js", ".mts", ".mjs", ".json"];
const SCRIPT = /\.(tsx?|jsx?|m[tj]s)$/i;
const ASSET = /\.(css|json|svg|md|txt|html)$/i;

/** An import that leads to no file is left for the transform to report, with its range. */
export function gatherProgram(entryPath: string, entryText: string, options: ProgramOptions): Program {
  const { transformer, decode, onPath } = options;
  const entry = resolve(entryPath);
  const project = projectOf(entry);
  const texts = new Map([[entry, entryText]]);
  let folder = dirname(entry);

  // A Map's iterator also visits what is added on the way.
  for (const [path, text] of texts) {
    for (const specifier of specifiersOf(transformer, basename(path), text, path === entry)) {
      const found = candidates(specifier, path, project).find(({ file }) => (onPath?.(file), isFile(file)));
      if (!found) continue;
      // The source is untrusted, and what it imports ends up on a screen or in a result.
      if (!isWithin(project, found.file)) {
        const advice = "if that is meant, run viv from a folder that holds both";
        throw new Failure(`${basename(path)} imports ${specifier}, which is outside ${project}; ${advice}`, BAD_SOURCE);
      }
      if (!texts.has(found.file)) texts.set(found.file, readText(found.file, decode));
      while (!isWithin(folder, found.file) || !isWithin(folder, found.base)) folder = dirname(folder);
    }
  }

  if (texts.size === 1) return { source: entryText, filename: basename(entry), folder: dirname(entry) };
  const nameOf = (path: string) => forwardSlashes(relative(folder, path));
  const files = Object.fromEntries([...texts].map(([path, text]) => [nameOf(path), text]));
  return { source: { files, entry: nameOf(entry) }, folder };
}

/** A file of a program, named from the working folder as the user would write it. */
export function displayPath({ folder }: Pick<Program, "folder">, name: string): string {
  const path = resolve(folder, name);
  return isWithin(process.cwd(), path) ? relative(process.cwd(), path) : path;
}

/** The entry's folder, widened to its nearest package.json and to the working folder. */
function projectOf(entry: string): string {
  const above = foldersAbove(entry);
  const own = above.find((folder) => isFile(join(folder, "package.json"))) ?? dirname(entry);
  return isWithin(process.cwd(), own) ? process.cwd() : own;
}

function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

function specifiersOf(transformer: Transformer, filename: string, text: string, isEntry: boolean): string[] {
  if (isEntry || SCRIPT.test(filename)) {
    return transformer.transform(text, { filename }).imports.map(({ specifier }) => specifier);
  }
  // The transform lists no import of a style sheet. A wrong guess here only adds a file that nothing reaches.
  const sheets = /\.css$/i.test(filename) ? text.matchAll(/@import\s*(?:url\(\s*)?["']?([^"'()\s:;]+\.css)/g) : [];
  return Array.from(sheets, ([, path]) => (/^[.@~]/.test(path!) ? path! : `./${path}`));
}

/** The files that a specifier may mean, best first, each with the folder that it is read from. */
function candidates(specifier: string, importer: string, project: string): { file: string; base: string }[] {
  const isAlias = /^[@~]\//.test(specifier);
  if (!isAlias && !/^\.\.?(\/|$)/.test(specifier)) return [];
  const bases = isAlias
    ? [...foldersAbove(importer).filter((folder) => isWithin(project, folder)), join(project, "src")]
    : [dirname(importer)];
  return bases.flatMap((base) => {
    const path = join(base, isAlias ? specifier.slice(2) : specifier);
    const files = [
      path,
      ...EXTENSIONS.map((extension) => path + extension),
      ...EXTENSIONS.map((extension) => join(path, `index${extension}`)),
      // TypeScript lets `./Card.js` mean Card.tsx.
      ...[".tsx", ".ts"].map((extension) => path.replace(/\.jsx?$/, extension)),
    ];
    return files.filter((file) => SCRIPT.test(file) || ASSET.test(file)).map((file) => ({ file, base }));
  });
}
