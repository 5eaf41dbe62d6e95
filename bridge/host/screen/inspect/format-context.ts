import type { EditContext } from "../../../../wasm/js/index.js";
import { firstWasm, wholeWasm } from "../../../../wasm/js/locate.js";
import { expectShape } from "../../expect.js";
import { withCompiler } from "../compiler/index.js";
import { hasThread } from "../compiler/thread.js";
import type { SandboxOptions } from "../types.js";

export interface FormatContextOptions extends Pick<SandboxOptions, "wasm"> {
  /** The most characters in the text. */
  maxChars?: number;
}

/** An edit context as text for a model, with everything from the screen quoted as data. */
export async function formatEditContext(context: EditContext, options: FormatContextOptions = {}): Promise<string> {
  expectShape(options, "the options of formatEditContext", { maxChars: "", wasm: "" });
  const { wasm, maxChars } = options;
  // A page whose sandboxes keep the wasm in a worker must not get a second one for this.
  const worker = (wasm ? [wasm] : [firstWasm(), wholeWasm()]).some(hasThread);
  return withCompiler({ wasm, worker }, (compiler) => compiler.ask("formatEditContext", context, { maxChars }));
}
