// The transformer and the profiles that the commands share.
import { readFile } from "node:fs/promises";
import type { BuiltInProfile } from "../../profiles/shared/additions.js";
import type { ProfileOptions } from "../../profiles/shared/options.js";
import { createTransformer, type Transformer } from "../js/index.js";
import { Failure, systemFailure } from "./failure.js";
import { DIST } from "./package.js";
import { builtInsOf, optionsFor, type ProfileName } from "./profiles.js";

let compiling: Promise<WebAssembly.Module> | undefined;

export function compileWasm(): Promise<WebAssembly.Module> {
  return (compiling ??= readFile(new URL("viv.wasm", DIST)).then(WebAssembly.compile, (error: unknown) => {
    throw systemFailure("read the package's dist/viv.wasm", error);
  }));
}

export async function loadTransformer(): Promise<Transformer> {
  return createTransformer({ wasm: await compileWasm() });
}

const LOADERS = {
  react: async (options: ProfileOptions) => (await import("../../profiles/react/index.js")).loadReactProfile(options),
  html: async (options: ProfileOptions) => (await import("../../profiles/html/index.js")).loadHtmlProfile(options),
};

export async function loadProfile(
  name: ProfileName,
  config: ProfileOptions = {},
): Promise<BuiltInProfile[] | undefined> {
  const names = builtInsOf(name);
  const loading = names.map((each) => LOADERS[each](optionsFor(each, names, config)));
  return name === "none"
    ? undefined
    : Promise.all(loading).catch((error: Error) => Promise.reject(new Failure(error.message)));
}
