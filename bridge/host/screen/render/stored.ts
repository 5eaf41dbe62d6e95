// A result that was transformed elsewhere, or stored, enters here, whatever its version. No wasm is needed.
import { FORMAT_VERSION } from "../../../../wasm/js/generated.js";
import type { Linkable, Linked, Source } from "../../../../wasm/js/index.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { type Build, codeFault, copySource, filesOf } from "../compiler/build.js";

/** Version 1 does not say which of these words its files name, so their text has to do. */
const MENTIONS = /\b(state|innerHeight|confirm|prompt|on[a-z]{3,})\b|["'`](dark)["'`]/g;

export function isSource(input: unknown): input is Source {
  return typeof input === "string" || (typeof input === "object" && !!input && "files" in input && !("ok" in input));
}

/** Throws unless `input` can run in a sandbox that has profiles of these names. */
export function readStored(input: unknown, profiles: string[]): Build {
  expectResult(input, profiles);
  const { source, filenames } = input;
  const program = { source: copySource(source), filename: typeof source === "string" ? filenames[0] : undefined };
  const stored = { program, result: input, isStored: true };
  const linked = input.linked!;
  if (input.formatVersion === FORMAT_VERSION) return stored;

  // The code of version 1 counts across files, so the entry stands for all their sites.
  const modules = filesOf(stored).map(({ code: text }, file) => ({
    ...linked.modules[file]!,
    siteCount: file ? 0 : linked.siteCount,
    mentions: [...new Set(Array.from(text.matchAll(MENTIONS), ([, word, dark]) => (word ?? dark)!))],
  }));
  return { ...stored, result: { ...input, linked: { ...linked, modules } } };
}

function expectResult(input: unknown, profiles: string[]): asserts input is Linkable {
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
  if (!isWhole(result)) throw refuse("This transform result is damaged. Render its source instead.");
  if (profiles.length ? !profiles.includes(result.profile!) : result.profile !== null) {
    throw refuse(
      `This result was transformed for the profile ${result.profile}, but the sandbox has ${profiles.join(" and ") || "none"}.`,
    );
  }
}

function isWhole({ formatVersion, linked, source, filenames, sites }: Partial<Linkable>): boolean {
  const lists = [filenames, sites, linked?.modules, linked?.libraries];
  if (!isSource(source) || !lists.every(Array.isArray)) return false;
  const { modules } = linked!;
  const hasFacts = (module: Linked["modules"][number]) =>
    Number.isInteger(module.siteCount) && Array.isArray(module.mentions);
  return (
    modules.length > 0 &&
    modules.length === filenames!.length &&
    modules.every((module) => typeof module?.code === "string") &&
    (formatVersion === 1 || (formatVersion === FORMAT_VERSION && modules.every(hasFacts)))
  );
}
