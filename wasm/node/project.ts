// From a project's folder to a source: what its start reaches, its settings, and its `public/` folder.
import { readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { isText, typeOf } from "../js/bytes.js";
import type { TransformProfiles } from "../js/index.js";
import { attempt, BAD_SOURCE, Failure } from "./failure.js";
import { isFile, isFolder, isWithin, readText } from "./inputs.js";
import type { Gathered, GatherOptions } from "./program.js";

/** What a build leaves at the top of a project. */
const BUILT = ["dist", "build", "out", "coverage"];
const SETTINGS = /(^|\/)(package|[jt]sconfig(\.app)?)\.json$/;
/** It stands for a file of bytes, which is not read until something needs it. */
const unread = () => new Uint8Array();

/** Every file that a source may have. One that cannot be read is empty, and has its failure. */
export function readFolder(folder: string, decode: GatherOptions["decode"], onFolder?: (path: string) => void) {
  const files: Record<string, string | Uint8Array> = Object.create(null);
  const failures = new Map<string, unknown>();
  for (const name of walk(folder, "", onFolder)) {
    try {
      // The source is untrusted, and must not be able to show a key.
      if (isText(name) || typeOf(name)) files[name] = isText(name) ? readText(join(folder, name), decode) : unread();
    } catch (failure) {
      files[name] = "";
      failures.set(name, failure);
    }
  }
  return { files, failures };
}

export function gatherProject(
  path: string,
  { transformer, decode, onPath }: GatherOptions,
  profile: TransformProfiles | undefined,
): Gathered {
  const folder = resolve(path);
  const { files, failures } = readFolder(folder, decode, onPath);
  if (!Object.keys(files).length) throw new Failure(`${path} holds no source file`, BAD_SOURCE);

  const { filenames, linked } = transformer.link({ files }, { profile });
  const reached = new Set(filenames);
  const kept: Record<string, string> = {};
  const media: Record<string, string> = {};
  for (const [name, content] of Object.entries(files)) {
    // The graph of a source that has an error may be a part of it.
    const isKept = reached.has(name) || SETTINGS.test(name) || /(^|\/)public\//.test(name) || !linked?.project;
    if (failures.has(name) && reached.has(name)) throw failures.get(name);
    if (!isKept) continue;
    onPath?.(join(folder, name));
    if (typeof content === "string") kept[name] = content;
    else media[name] = join(folder, name);
  }
  return { source: { files: kept }, media, folder };
}

/** Whether a folder is an app, and not just one that holds sources. */
export function isApp(path: string): boolean {
  const has = (...names: string[]) => names.some((name) => isFile(join(path, name)));
  const layouts = ["app", "src/app"].flatMap((app) => ["tsx", "jsx", "js"].map((end) => `${app}/layout.${end}`));
  return (
    has(...layouts) || (has("index.html", "public/index.html") && has("package.json", "src/main.tsx", "index.tsx"))
  );
}

function* walk(top: string, below: string, onFolder?: (path: string) => void): Generator<string> {
  const folder = join(top, below);
  onFolder?.(folder);
  for (const entry of attempt(`read ${folder}`, () => readdirSync(folder, { withFileTypes: true }))) {
    const [name, path] = [below + entry.name, join(folder, entry.name)];
    if (entry.name.startsWith(".") || entry.name === "node_modules" || BUILT.includes(name)) continue;
    if (entry.isDirectory()) yield* walk(top, `${name}/`, onFolder);
    else if (!isFolder(path) && isFile(path) && isWithin(realpathSync(top), realpathSync(path))) yield name;
  }
}
