// What the page and the compiler's worker say to each other, where it differs from a service's own arguments.
import type { Source, TransformProfile } from "../../../../wasm/js/index.js";

/** A Response cannot cross to a worker, so it goes in parts. */
export type SentWasm = { wasm: string | BufferSource | WebAssembly.Module } | { body: ArrayBuffer; init: ResponseInit };

/** Nor can a function. A profile's `transform` runs on the page, and what it made of each text is sent. */
export interface SentProfile extends Omit<TransformProfile, "transform"> {
  /** The same for the same profile, so that the wasm need not read it again. */
  key: number;
  hasTransform: boolean;
}

/** `code` is null if the transform gave something other than a string. */
export type Rewrite = { code: string | null } | { error: string };

/** A source in which a file that its base has too is null. */
export type Changes = string | { files: Record<string, string | null>; entry?: string };

export function changesOf(source: Source, base: Source | undefined): Changes {
  if (typeof source === "string" || typeof base !== "object") return source;
  const files = Object.entries(source.files).map(([name, text]) => [name, text === base.files[name] ? null : text]);
  return { ...source, files: Object.fromEntries(files) };
}

export function withChanges(base: Source | undefined, changes: Changes): Source {
  if (typeof changes === "string" || typeof base !== "object") return changes as Source;
  const files = Object.entries(changes.files).map(([name, text]) => [name, text ?? base.files[name]]);
  return { ...changes, files: Object.fromEntries(files) };
}
