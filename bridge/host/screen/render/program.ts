// A source after the transform.
import { FORMAT_VERSION } from "../../../../wasm/js/generated.js";
import type { Diagnostic, Linkable, Source } from "../../../../wasm/js/index.js";
import { GENERATED_CODE_FAULT, INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";

export interface Program {
  result: Linkable;
  partial?: boolean;
}

export function filesOf({ source, filenames }: Linkable): { name: string; code: string }[] {
  return filenames.map((name) => ({ name, code: typeof source === "string" ? source : (source.files[name] ?? "") }));
}

/** The program as the transformer's other functions take it. */
export function inputOf({ result: { source, filenames }, partial }: Program): {
  source: Source;
  filename?: string;
  partial?: boolean;
} {
  return { source, filename: typeof source === "string" ? filenames[0] : undefined, partial };
}

export function codeFault(diagnostics: Diagnostic[], code = GENERATED_CODE_FAULT): RpcError {
  const [first] = diagnostics;
  const place = first ? ` (${first.file}:${first.range.start.line}:${first.range.start.column})` : "";
  return new RpcError(code, `${first?.message ?? "The source cannot be rendered."}${place}`, { diagnostics });
}

export function isSource(input: unknown): input is Source {
  return typeof input === "string" || (typeof input === "object" && !!input && "files" in input && !("ok" in input));
}

/** Checks that something that was transformed elsewhere, or stored, can run in this sandbox. */
export function expectResult(input: unknown, profile: string | null): asserts input is Linkable {
  const refuse = (message: string) => new RpcError(INVALID_PARAMS, message);
  const result = input as Partial<Linkable> | null;
  if (typeof result?.ok !== "boolean")
    throw refuse("render takes source text, { files, entry } or a transform result.");
  const version: unknown = result.formatVersion;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw refuse(
      `This result has formatVersion ${version}, and this release of vivarium-oxc reads up to ${FORMAT_VERSION}. Upgrade it, or render the result's source.`,
    );
  }
  if (!result.ok) throw codeFault(result.diagnostics ?? []);
  if (version === undefined)
    throw refuse("This result has no linked form. Transform the source with the `profile` option.");
  const { linked, source, filenames, sites } = result;
  const lists = [filenames, sites, linked?.modules, linked?.libraries, linked?.groups];
  if (version !== FORMAT_VERSION || !isSource(source) || !lists.every(Array.isArray) || !linked!.modules.length) {
    throw refuse("This transform result is damaged. Render its source instead.");
  }
  if (result.profile !== profile) {
    throw refuse(
      `This result was transformed for the profile ${result.profile}, but the sandbox has ${profile ?? "none"}.`,
    );
  }
}
