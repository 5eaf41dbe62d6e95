// The transformer and the profiles that the commands share.
import { readFile } from "node:fs/promises";
import type { Profile } from "../../bridge/host/profile.js";
import { createTransformer, type Transformer } from "../js/index.js";
import { systemFailure } from "./failure.js";
import { DIST } from "./package.js";
import { builtInsOf, type ProfileName } from "./profiles.js";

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
  react: async () => (await import("../../profiles/react/index.js")).loadReactProfile(),
  html: async () => (await import("../../profiles/html/index.js")).loadHtmlProfile(),
};

export async function loadProfile(name: ProfileName): Promise<Profile[] | undefined> {
  return name === "none" ? undefined : Promise.all(builtInsOf(name).map((each) => LOADERS[each]()));
}
