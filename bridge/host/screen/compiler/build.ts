// A program after the transform.
import { readFile } from "../../../../wasm/js/bytes.js";
import type { Diagnostic, Linkable, Program, RevisionMatch, Source } from "../../../../wasm/js/index.js";
import { GENERATED_CODE_FAULT, RpcError } from "../../../protocol/errors.js";

export interface Build {
  /** Its source is a copy that the host never sees, and so cannot change. */
  program: Program;
  /** Whatever its version, each of its modules has the facts of version 2. */
  result: Linkable;
  /** It was transformed elsewhere. */
  isStored?: boolean;
}

/** A build that is ready to replace another. */
export interface Compiled {
  build: Build;
  /** How its sites continue those of the build that it replaces. */
  matching: RevisionMatch;
  /** How long its transform took. */
  ms: number;
}

export function filesOf(build: Pick<Build, "program" | "result">): { name: string; code: string }[] {
  const { source } = build.program;
  return build.result.filenames.map((name) => ({ name, code: readFile(source, name) }));
}

/** The name under which a changed lone text is rendered. A change must not turn a page that has none into another kind. */
export function filenameOf({ program, result }: Build): string | undefined {
  return result.linked?.page ? result.filenames[0] : program.filename;
}

/** The copy shares the texts, so it costs nothing that grows with them. */
export function copySource(source: Source): Source {
  return typeof source === "string" ? source : { ...source, files: { ...source.files } };
}

export function isSameSource(one: Source, other: Source): boolean {
  if (typeof one === "string" || typeof other === "string") return one === other;
  const [files, others] = [Object.entries(one.files), Object.entries(other.files)];
  return (
    one.entry === other.entry &&
    files.length === others.length &&
    files.every(([name, text], at) => name === others[at]![0] && text === others[at]![1])
  );
}

export function codeFault(diagnostics: Diagnostic[]): RpcError {
  const [first] = diagnostics;
  const place = first ? ` (${first.file}:${first.range.start.line}:${first.range.start.column})` : "";
  const message = `${first?.message ?? "The source cannot be rendered."}${place}`;
  return new RpcError(GENERATED_CODE_FAULT, message, { diagnostics });
}
