import { withoutExports } from "../../protocol/exports.js";
import type { ScriptTransformer } from "./types.js";

/** Erases a script's types. The transformer refuses an `export`, and in doing so says where each one is. */
export function eraseTypes(transformer: ScriptTransformer, script: string) {
  const first = transformer.transformScript(script);
  if (first.ok) return first;
  const refused = new Set(first.diagnostics.map(({ range }) => range?.start.offset));
  const { code, exported } = withoutExports(script, (offset) => refused.has(offset));
  if (code === script) return first;
  const second = transformer.transformScript(code);
  return exported ? { ...second, code: `${second.code}\n;export default ${exported}` } : second;
}
