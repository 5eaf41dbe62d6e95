// From the command's operands (files, folders, `-`) to texts.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { attempt, Failure } from "./failure.js";
import { builtInsOf, isPageFile, type ProfileName } from "./profiles.js";
import type { Decoder } from "./reading.js";

export const STDIN = "-";
const SOURCE_FILE = /\.(tsx?|jsx?|m[tj]s)$/i;
const DECLARATION_FILE = /\.d\.m?ts$/i;
/** Far past the transform's own limit. It only keeps a huge file from being read into memory. */
const MAX_FILE_BYTES = 128 * 2 ** 20;

export interface InputFile {
  /** As the user would write it, or `-`. */
  path: string;
  /** Its place below the folder that was named, which the output mirrors. */
  below: string;
  /** Set for the folder of an app, which is one source. */
  isApp?: boolean;
  /** Why it cannot be read, if that is known already. It is reported in its turn, and the batch goes on. */
  failure?: Failure;
}

/** Folders are searched for source files, leaving out `node_modules`, hidden entries and `skipFolder`. */
export function listInputs(operands: string[], profile: ProfileName, skipFolder?: string): InputFile[] {
  if (operands.length === 0) throw new Failure("name a file or a folder, or - for standard input");
  const takesPages = builtInsOf(profile).includes("html");
  const takesScripts = !takesPages || profile === "all";
  const isWanted = ({ below, failure }: InputFile) => failure || (isPageFile(below) ? takesPages : takesScripts);
  const inputs = operands.flatMap((path): InputFile[] => {
    if (path === STDIN || !isFolder(path)) return [{ path, below: basename(path) }];
    const found = [...walk(path, "", skipFolder && resolve(skipFolder), new Set())].filter(isWanted);
    const failure = new Failure(
      `${path} holds no ${takesScripts ? ".tsx, .ts, .jsx or .js" : ".html, .svg, .mmd or .md"} file`,
    );
    return found.length > 0 ? found : [{ path, below: "", failure }];
  });
  const seen = new Set<string>();
  return inputs.filter(({ path }) => !seen.has(resolve(path)) && seen.add(resolve(path)));
}

export function isSingleFile(operands: string[]): boolean {
  return operands.length === 1 && !isFolder(operands[0]!);
}

export async function readInput({ path, failure }: InputFile, decode: Decoder): Promise<string> {
  if (failure) throw failure;
  if (path !== STDIN) return readText(path, decode);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES)
      throw new Failure(`standard input is over ${MAX_FILE_BYTES} bytes, too large to be a source`);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks), "standard input");
}

export function readText(path: string, decode: Decoder): string {
  return decode(readBytes(path), path);
}

export function readBytes(path: string): Buffer {
  const { size } = attempt(`read ${path}`, () => statSync(path));
  if (size > MAX_FILE_BYTES) throw new Failure(`${path} is ${size} bytes, too large to be a source`);
  return attempt(`read ${path}`, () => readFileSync(path));
}

export function isFolder(path: string): boolean {
  return stat(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return stat(path)?.isFile() ?? false;
}

/** The same for every path to one file: links, and other letter case where the file system ignores it. */
export function fileIdentity(path: string): string {
  const found = stat(path);
  return found ? `${found.dev}:${found.ino}` : resolve(path);
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export function forwardSlashes(path: string): string {
  return path.split(sep).join("/");
}

function stat(path: string) {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

function* walk(top: string, below: string, skipFolder: string | undefined, visited: Set<string>): Generator<InputFile> {
  const folder = join(top, below);
  let names: string[];
  try {
    names = attempt(`read ${folder}`, () => readdirSync(folder).sort());
  } catch (failure) {
    return yield { path: folder, below, failure: failure as Failure };
  }
  // Symbolic links can lead back to a folder above.
  const real = realpathSync(folder);
  if (visited.has(real)) return;
  visited.add(real);

  for (const name of names) {
    if (name.startsWith(".") || name === "node_modules") continue;
    const path = join(folder, name);
    if (isFolder(path)) {
      if (resolve(path) !== skipFolder) yield* walk(top, join(below, name), skipFolder, visited);
    } else if (isPageFile(name) || (SOURCE_FILE.test(name) && !DECLARATION_FILE.test(name))) {
      yield { path, below: join(below, name) };
    }
  }
}
