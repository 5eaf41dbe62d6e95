// `--config`: a module that default-exports a profile's options, as the host's page passes them.
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ProfileOptions } from "../../profiles/shared/options.js";
import { isRecord } from "../js/expect.js";
import type { Flags } from "./arguments.js";
import { Failure } from "./failure.js";
import { isFile, isFolder } from "./inputs.js";

export const configFlags = {
  config: {
    short: "c",
    value: "file",
    help: "A module that default-exports the profile's options, such as viv.config.mjs",
  },
} as const satisfies Flags;

/** With whole paths, and with the text of every module. */
export async function readConfig(path: string | undefined): Promise<ProfileOptions> {
  if (path === undefined) return {};
  if (!isFile(path)) throw new Failure(`cannot read ${path}: no such file`);
  const fail = (error: Error): never => {
    throw new Failure(`${path} could not be run: ${error.message.split("\n")[0]}`);
  };
  const { default: given } = (await import(pathToFileURL(path).href).catch(fail)) as { default: unknown };
  if (!isRecord(given)) throw new Failure(`${path} must default-export an object: the options of loadReactProfile`);

  // The command has the package's own assets.
  const options: ProfileOptions = { ...given, assets: undefined };
  const locate = <Place>(place: Place) =>
    typeof place === "string" || place instanceof URL ? toPath(String(place), dirname(path)) : place;
  if (options.packages) options.packages = [options.packages].flat().map(locate);
  if (Array.isArray(options.fonts))
    options.fonts = options.fonts.map((font) => ({ ...font, source: locate(font?.source) }));
  if (!isRecord(options.modules)) return options;
  const textOf = async (source: unknown) => (typeof source === "function" ? source() : source);
  const modules = Object.entries(options.modules).map(async ([name, module]) => [
    name,
    module && typeof module === "object" ? { ...module, source: await textOf(module.source) } : await textOf(module),
  ]);
  return { ...options, modules: Object.fromEntries(await Promise.all(modules).catch(fail)) };
}

/** An address of the page's, such as `/packed/`, is looked for in the `public` folder beside the file. */
function toPath(place: string, folder: string): string {
  if (/^(https?|data):/.test(place)) return place;
  if (place.startsWith("file:")) return fileURLToPath(place);
  const paths = [resolve(folder, place), resolve(folder, `public/${place}`), resolve(folder, `./${place}`)];
  return paths.find((path) => isFile(path) || isFolder(path)) ?? paths[0]!;
}
