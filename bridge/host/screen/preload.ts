import { checkProfile, sortProfiles } from "../../../wasm/js/check.js";
import { expectShape } from "../expect.js";
import { withCompiler } from "./compiler/index.js";
import { loadExtras } from "./load-extras.js";
import type { SandboxOptions } from "./types.js";

/**
 * Downloads and compiles all that a sandbox needs, once for the page. Call it when the prompt is sent.
 * Give it the `profile`, `wasm` and `worker` that the sandbox will have.
 */
export async function preload(options: Pick<SandboxOptions, "profile" | "wasm" | "worker"> = {}): Promise<void> {
  expectShape(options, "the options of preload", { profile: "object", wasm: "", worker: "boolean" });
  const { all } = sortProfiles(options.profile);
  all.forEach(checkProfile);
  await withCompiler(options, async (compiler) => {
    await Promise.all([compiler.fetchWhole(), loadExtras(), ...all.map(({ libraries }) => libraries?.boot())]);
    if (all.some(({ libraries }) => libraries)) await compiler.ask("warmUp");
  });
}
