// Text for a model's next try.
import type { Diagnostic } from "../../../../wasm/js/index.js";
import { messageOf } from "../../../protocol/errors.js";
import type { Fault } from "../types.js";
import { fields } from "../link/validate.js";

const MAX_PROBLEMS = 10;

/**
 * Formats a fault, a diagnostic, a finding, a list of them, a transform's result or whatever `render` rejected with.
 * Generated code chooses the words of its own errors, so a fault's message is quoted.
 */
export function formatProblem(problem: unknown): string {
  const given = fields(problem);
  const many = Array.isArray(problem) ? problem : (fields(given.data).diagnostics ?? given.diagnostics);
  if (Array.isArray(many) && (many.length || !(problem instanceof Error))) {
    const rest = many.length > MAX_PROBLEMS ? [`And ${many.length - MAX_PROBLEMS} more.`] : [];
    return [...many.slice(0, MAX_PROBLEMS).map(formatProblem), ...rest].join("\n\n");
  }
  if (!given.severity && !given.kind && given.range) return formatProblem({ ...given, severity: "warning" });
  if (!given.severity && !given.kind) return `error: ${messageOf(problem)}`;

  const {
    severity,
    code,
    kind,
    message,
    file,
    range,
    frame,
    help,
    stack,
    componentStack,
    count = 1,
  } = problem as Partial<Diagnostic & Fault>;
  const calls = stack?.split("\n").filter((line) => /^ {4}at \S+ \(.+:\d+:\d+\)$/.test(line)) ?? [];
  return [
    kind
      ? `${kind}${count > 1 ? ` (${count} times)` : ""}: ${JSON.stringify(message)}`
      : `${severity} [${code}]: ${message}`,
    range && `in ${file}:${range.start.line}:${range.start.column}`,
    frame?.trimEnd(),
    help && `help: ${help}`,
    calls.length > 1 && `stack:\n${calls.join("\n")}`,
    componentStack && `components:\n${componentStack}`,
  ]
    .filter(Boolean)
    .join("\n");
}
