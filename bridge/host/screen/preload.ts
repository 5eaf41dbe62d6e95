import { checkProfile } from "../../../wasm/js/check.js";
import { loadLinker } from "../../../wasm/js/linker.js";
import { expectShape } from "../expect.js";
import { loadExtras } from "./on-demand.js";
import type { SandboxOptions } from "./types.js";

/**
 * Downloads and compiles all that a sandbox needs, once for the page. Call it when the prompt is sent.
 * Give it the `profile` and the `wasm` that the sandbox will have.
 */
export async function preload(options: Pick<SandboxOptions, "profile" | "wasm"> = {}): Promise<void> {
  expectShape(options, "the options of preload", { profile: "object", wasm: "" });
  const { profile, wasm } = options;
  if (profile) checkProfile(profile);
  const [linker, { warmUp }] = await Promise.all([loadLinker(wasm), loadExtras(), profile?.libraries?.boot()]);
  if (profile?.libraries) warmUp(linker, profile);
}
