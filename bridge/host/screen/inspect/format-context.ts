import type { EditContext } from "../../../../wasm/js/index.js";
import { loadExtras } from "../on-demand.js";
import type { SandboxOptions } from "../types.js";

export interface FormatContextOptions extends Pick<SandboxOptions, "wasm"> {
  /** The most characters in the text. */
  maxChars?: number;
}

/** An edit context as text for a model, with everything from the screen quoted as data. */
export async function formatEditContext(
  context: EditContext,
  { wasm, ...options }: FormatContextOptions = {},
): Promise<string> {
  const { createTransformer } = await loadExtras();
  return (await createTransformer({ wasm })).formatEditContext(context, options);
}
