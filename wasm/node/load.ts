// The transformer and the profile that the commands share.
import { readFile } from "node:fs/promises";
import type { Profile } from "../../bridge/host/profile.js";
import { REACT_PROFILE } from "./service/request.js";
import { createTransformer, type Transformer } from "../js/index.js";
import { systemFailure } from "./failure.js";
import { DIST } from "./package.js";

export const PROFILES = ["react", REACT_PROFILE, "none"] as const;
export type ProfileName = (typeof PROFILES)[number];

export async function compileWasm(): Promise<WebAssembly.Module> {
  const bytes = await readFile(new URL("viv.wasm", DIST)).catch((error: unknown) => {
    throw systemFailure("read the package's dist/viv.wasm", error);
  });
  return WebAssembly.compile(bytes);
}

export async function loadTransformer(): Promise<Transformer> {
  return createTransformer({ wasm: await compileWasm() });
}

export async function loadProfile(name: ProfileName): Promise<Profile | undefined> {
  if (name === "none") return undefined;
  const { loadReactProfile } = await import("../../profiles/react/index.js");
  return loadReactProfile();
}
