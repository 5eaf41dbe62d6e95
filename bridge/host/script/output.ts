import type { ScriptError } from "../../protocol/script.js";
import type { RunResult } from "./types.js";

export type ToolOutput = { ok: true; result: unknown; logs?: string[] } | { ok: false; error: string; logs?: string[] };

/** Deeper than this, `JSON.stringify` may run out of stack. */
const MAX_DEPTH = 200;

/** A run's result as plain JSON for a model: the value or what went wrong, and the console if it was used. */
export function toToolOutput(result: RunResult): ToolOutput {
  const lines = formatLogs(result, (level) => `[${level}] `);
  const logs = lines.length ? { logs: lines } : {};
  if (result.status === "ok") return { ok: true, result: toJson(result.value), ...logs };
  return { ok: false, error: formatError(errorOf(result)), ...logs };
}

/** Why a run gave no value. */
export function errorOf(result: Exclude<RunResult, { status: "ok" }>): ScriptError {
  if (result.status === "aborted") return { name: "AbortError", message: "The run was aborted." };
  if (result.status !== "pending") return result.error;
  const names = result.pending.map(({ fn }) => fn).join(", ");
  return { name: "ApprovalPending", message: `These calls await a person's approval and have not run: ${names}.` };
}

export function formatError({ name, message, line }: ScriptError): string {
  return `${name}: ${message}${line ? ` (line ${line})` : ""}`;
}

/** The console as lines. Those of any level but `log` start with its `prefix`. */
export function formatLogs({ logs, stats }: RunResult, prefix: (level: string) => string): string[] {
  const lines = logs.map(({ level, text }) => (level === "log" ? text : prefix(level) + text));
  return stats.logsDropped ? [...lines, `(${stats.logsDropped} more lines were dropped)`] : lines;
}

/** What JSON would drop or throw on is spelt out: a Map, a Set, a BigInt, bytes, an Error, a cycle. */
export function toJson(root: unknown): unknown {
  // An object is converted once, as `measure` counts it, or a small web of cycles would unfold without end.
  const converted = new Map<object, unknown>();
  const convert = (value: unknown, depth: number): unknown => {
    if (typeof value === "number" && Number.isFinite(value)) return value;
    if (typeof value === "number" || typeof value === "bigint") return String(value);
    if (typeof value !== "object" || !value) return value ?? null;
    if (depth > MAX_DEPTH) return "[too deep]";
    if (!converted.has(value)) {
      converted.set(value, "[circular]");
      converted.set(
        value,
        objectToJson(value, (part) => convert(part, depth + 1)),
      );
    }
    return converted.get(value);
  };
  return convert(root, 0);
}

function objectToJson(value: object, convert: (part: unknown) => unknown): unknown {
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof File) return { name: value.name, type: value.type, size: value.size };
  if (value instanceof Blob) return { type: value.type, size: value.size };
  if (value instanceof ArrayBuffer || value instanceof DataView) return { byteLength: value.byteLength };
  const isTable = value instanceof Map && [...value.keys()].every((key) => typeof key === "string");
  if (!isTable && Symbol.iterator in value) return Array.from(value as Iterable<unknown>, convert);
  const fields = isTable ? [...value] : Object.entries(value).filter(([, part]) => part !== undefined);
  return Object.fromEntries(fields.map(([key, part]) => [key, convert(part)]));
}
