import type { Diagnostic } from "../../../../wasm/js/index.js";

/** The diagnostics of a render that threw. If it used a package that it had started without, that import is the error. */
export function withLacking(thrown: Diagnostic, others: Diagnostic[]): Diagnostic[] {
  const isCause = ({ code, message }: Diagnostic) => code === "unknown-import" && thrown.message.includes(message);
  const causes = others.filter(isCause).map((cause): Diagnostic => ({ ...cause, severity: "error" }));
  return [...(causes.length ? causes : [thrown]), ...others.filter((other) => !isCause(other))];
}
