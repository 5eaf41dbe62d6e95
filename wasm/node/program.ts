// From an entry file to the program that it heads: the file, and the local files that it imports.
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import type { Source, SourceInput, Transformer } from "../js/index.js";
import { BAD_SOURCE, Failure } from "./failure.js";
import { forwardSlashes, isFile, isWithin, readBytes, readText } from "./inputs.js";
import { isPageFile } from "./profiles.js";
import type { Decoder } from "./reading.js";

export interface Gathered {
  source: Source;
  /** For a lone file. Several files carry their own names. */
  filename?: string;
  /** The source's files of bytes, each with its path. They are read when they are needed. */
  media?: Record<string, string>;
  /** The folder that the names are relative to. */
  folder: string;
}

export interface GatherOptions {
  transformer: Transformer;
  decode: Decoder;
  /** Hears of every path that is tried, found or not: a change to any of them changes the program. */
  onPath?(path: string): void;
}

/** The source is untrusted, and must not be able to show a `.env` or a key. */
const IMPORTABLE = /\.(tsx?|jsx?|m[tj]s|css|json|svg|md|txt|html)$/i;

/** A page is handed these as `data:` URLs. */
const IMAGES: Record<string, string | undefined> = {
  ".avif": "image/avif",
  ".gif": "image/gif",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".webp": "image/webp",
};

/** An import that leads to no file is left for the transform to report, with its range. */
export function gatherProgram(entryPath: string, entryText: string, options: GatherOptions): Gathered {
  const { transformer, decode, onPath } = options;
  const entry = resolve(entryPath);
  const project = projectOf(entry);
  const texts = new Map([[entry, entryText]]);
  const imageType = (path: string) => (isPageFile(entry) ? IMAGES[extname(path).toLowerCase()] : undefined);
  const read = (path: string) =>
    imageType(path) ? `data:${imageType(path)};base64,${readBytes(path).toString("base64")}` : readText(path, decode);
  let folder = dirname(entry);

  // A Map's iterator also visits what is added on the way.
  for (const [path, text] of texts) {
    const name = forwardSlashes(relative(project, path));
    for (const { specifier, candidates } of transformer.wantedFiles(text, name, path === entry)) {
      const found = candidates
        .filter((candidate) => IMPORTABLE.test(candidate.path) || imageType(candidate.path))
        .map((candidate) => ({ file: resolve(project, candidate.path), base: resolve(project, candidate.from) }))
        .find(({ file }) => (onPath?.(file), isFile(file)));
      if (!found) continue;
      // The source is untrusted, and what it imports ends up on a screen or in a result.
      if (!isWithin(project, found.file)) {
        const advice = "if that is meant, run viv from a folder that holds both";
        throw new Failure(`${basename(path)} imports ${specifier}, which is outside ${project}; ${advice}`, BAD_SOURCE);
      }
      if (!texts.has(found.file)) texts.set(found.file, read(found.file));
      while (!isWithin(folder, found.file) || !isWithin(folder, found.base)) folder = dirname(folder);
    }
  }

  if (texts.size === 1) return { source: entryText, filename: basename(entry), folder: dirname(entry) };
  const nameOf = (path: string) => forwardSlashes(relative(folder, path));
  const files = Object.fromEntries([...texts].map(([path, text]) => [nameOf(path), text]));
  return { source: { files, entry: nameOf(entry) }, folder };
}

/** The whole of a source, for a transform, to which one file's bytes are as good as another's. */
export function withMedia({ source, media = {} }: Gathered): SourceInput {
  const bytes = Object.keys(media).map((name) => [name, new Uint8Array()]);
  return typeof source === "string" ? source : { ...source, files: { ...source.files, ...Object.fromEntries(bytes) } };
}

/** A file of a program, named from the working folder as the user would write it. */
export function displayPath({ folder }: Pick<Gathered, "folder">, name: string): string {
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
