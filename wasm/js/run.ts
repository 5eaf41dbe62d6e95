// `transform` and `link`: what has to happen in JavaScript before and after the call.
import { type SourceInput, textOf, withoutBytes } from "./bytes.js";
import { checkProfile, checkSource, sortProfiles, takesPages } from "./check.js";
import { type Engine, Trap } from "./engine.js";
import { type Diagnostic, FORMAT_VERSION, type Output, type Source, type SourceKind } from "./generated.js";
import { messageOf } from "./load.js";
import { defineLazily, readSites } from "./tables.js";
import type { LinkOptions, TransformOptions, TransformProfile, TransformProfiles, TransformResult } from "./types.js";

/** How many profiles the wasm holds. A host that makes one for each call must not fill its memory. */
const MAX_PROFILES = 16;

/** Past this, a text is over the wasm's limit in any encoding, and is not copied in. */
const MAX_UNITS = (16 << 20) + 1;

/** The most files in a source, the most bytes in them, and how many of those may be text. */
const MAX_FILES = 20_000;
const MAX_BYTES = 400_000_000;
const MAX_TEXT = 100_000_000;

const LONE_SURROGATE = /\p{Surrogate}/u;
const ASSET = /\.(css|json|svg|md|txt|html)$/;
/** What such a file holds says nothing of whether its program is a page. */
const NO_PAGE = /\.(css|json|[jt]sx)$/;
const EXTENSIONS: Record<string, string> = { javascript: "js", typescript: "ts" };

type Call = "transform" | "link";

/** One file on its way into the wasm. */
export interface InputFile {
  name: string;
  /** As it was handed in, or what stands for its bytes. */
  text: string;
  /** As the wasm is given it. */
  code: string;
  /** Whether the profile's transform has had its turn. */
  isScript?: boolean | undefined;
  /** Whether that changed it. */
  isRewritten?: boolean;
  /** About half a surrogate pair, or null. Undefined until someone has looked. */
  warning?: Diagnostic | null;
}

/** How a source is to be read. */
export interface Reading {
  profile: TransformProfile | undefined;
  /** That of a lone text. */
  filename: string;
  language: string;
}

export class Runner {
  readonly #engine: Engine;
  /** The wasm's number for each profile, the longest unused first. */
  readonly #profiles = new Map<TransformProfile, number>();
  #generation = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  run(call: Call, source: SourceInput, options: TransformOptions & LinkOptions): TransformResult {
    checkSource(source);
    const { standalone, jsxImportSource, partial, known } = options;
    const links = call === "link" || options.profile !== undefined;
    const { profile, filename, language } = this.choose(
      source,
      options.filename,
      options.profile,
      links ? "js" : "tsx",
    );
    let result: TransformResult;
    try {
      const number = this.numberOf(profile);
      const files = this.read(source, filename, { profile, partial });
      const rewritten = files.some(({ isRewritten }) => isRewritten);
      const many = typeof source !== "string" && {
        files: Object.fromEntries(files.map(({ name, code }) => [name, code])),
        entry: source.entry,
      };
      const request = { filename, standalone, jsxImportSource, profile: number, partial, known, rewritten, ...many };
      result = assemble(this.#engine.exchange(call, request, many ? "" : files[0]!.code), call);
      if (!partial) result.diagnostics.push(...this.warnings(files));
    } catch (error) {
      result = failure(diagnosticOf(error, source, filename));
    }
    if (!links) return result;
    result.linked ??= null;
    return Object.assign(result, {
      formatVersion: FORMAT_VERSION,
      profile: profile?.name ?? null,
      language,
      source: withoutBytes(source),
    });
  }

  /** Which of the profiles a source is for. `bare` is its language if that does not say. */
  choose(source: Source, name: string | undefined, profiles: TransformProfiles | undefined, bare = "js"): Reading {
    const { scripts, pages } = sortProfiles(profiles);
    const page = pages && !excessOf(source) && this.#findPage(source, name, !!scripts);
    if (page) return { profile: pages, filename: name ?? page.entry, language: page.kind };
    const profile = scripts ?? pages;
    const language = profile?.language ?? bare;
    return { profile, filename: name ?? `App.${EXTENSIONS[language] ?? language}`, language };
  }

  #findPage(source: Source, filename: string | undefined, takesScripts: boolean) {
    const isLone = typeof source === "string";
    const texts = textsOf(source, "").map(([name, text]) => [name, NO_PAGE.test(name) ? "" : text.slice(0, MAX_UNITS)]);
    const many = isLone ? undefined : { ...source, files: Object.fromEntries(texts) };
    try {
      const request = { source: many, filename, takesScripts };
      return this.#engine.call<{ kind: SourceKind; entry: string } | null>("pick", request, isLone ? texts[0]![1] : "");
    } catch (cause) {
      // The transform will meet the same trap, and report it.
      if (cause instanceof Trap) return null;
      throw cause;
    }
  }

  /** The files of a source. `recall` may know one from an earlier call. What this throws is for `diagnosticOf`. */
  read(
    source: Source,
    filename: string,
    { profile, partial }: Pick<Reading, "profile"> & Pick<LinkOptions, "partial">,
    recall?: (name: string, text: string) => InputFile | undefined,
  ): InputFile[] {
    const isLone = typeof source === "string";
    const excess = excessOf(source);
    if (excess)
      throw new Refusal({
        ...atStart(filename, "too-large", excess),
        help: "Leave out node_modules, builds and large media.",
      });
    const files = textsOf(source, filename, takesPages(profile)).map(([name, text]) => {
      const isScript = isScriptOf(source, name) && !text.startsWith("\0");
      const known = recall?.(name, text);
      if (known?.isScript === isScript) return known;
      const code = isScript ? rewrite(profile, name, text) : text;
      return { name, text, code, isScript, isRewritten: code !== text };
    });
    if (!isLone || files[0]!.code.length <= MAX_UNITS) return files;
    const { code } = files[0]!;
    if (partial) return [{ ...files[0]!, code: code.slice(0, MAX_UNITS), isScript: undefined }];
    const bytes = new TextEncoder().encode(code).length;
    // Its start is enough for the code frame.
    throw new Refusal(this.#engine.call("tooLarge", [filename, bytes], code.slice(0, 4096)));
  }

  warnings(files: Iterable<InputFile>): Diagnostic[] {
    const warnings: Diagnostic[] = [];
    for (const file of files) {
      if (file.warning === undefined) file.warning = this.#findSurrogate(file);
      if (file.warning) warnings.push(file.warning);
    }
    return warnings;
  }

  /** What the wasm knows a profile by. */
  numberOf(profile: TransformProfile | undefined): number | undefined {
    if (!profile) return undefined;
    const [engine, profiles] = [this.#engine, this.#profiles];
    if (this.#generation !== engine.generation) profiles.clear();
    this.#generation = engine.generation;
    let number = profiles.get(profile);
    if (number === undefined) {
      checkProfile(profile);
      for (const [oldest, itsNumber] of profiles) {
        if (profiles.size < MAX_PROFILES) break;
        profiles.delete(oldest);
        engine.call("dropProfile", itsNumber);
      }
      const { libraries, autoImports, kinds, addresses } = profile.libraries?.spec ?? {};
      number = engine.call<number>("addProfile", {
        name: profile.name,
        modules: profile.modules,
        libraries,
        autoImports,
        kinds,
        addresses,
      });
    }
    profiles.delete(profile);
    profiles.set(profile, number);
    return number;
  }

  /** UTF-8 cannot hold half a pair. Its replacement is as long, so every offset stays right. */
  #findSurrogate({ name: file, text }: InputFile): Diagnostic | null {
    if ((text as { isWellFormed?(): boolean }).isWellFormed?.() || text.length >= MAX_UNITS) return null;
    const at = text.search(LONE_SURROGATE);
    if (at < 0) return null;
    const [range, frame] = this.#engine.call<[Diagnostic["range"], string]>("frame", [at, at + 1], text);
    const message = "This is half of a surrogate pair, and was read as U+FFFD.";
    const help = "The text was probably cut inside an emoji. Write the whole character, or a \\u escape.";
    return { severity: "warning", code: "lone-surrogate", message, help, file, range, frame };
  }
}

/** A source that never reached the wasm. */
class Refusal {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    this.diagnostic = diagnostic;
  }
}

/** Whether a profile's transform has its turn at a file. */
export const isScriptOf = (source: Source, name: string) =>
  typeof source === "string" || name === source.entry || !ASSET.test(name);

export function textsOf(source: SourceInput, filename: string, isPage?: boolean): [name: string, text: string][] {
  if (typeof source === "string") return [[filename, source]];
  return Object.entries(source.files).map(([name, content]) => [name, textOf(name, content, isPage)]);
}

/** What a source has too much of, if anything. */
function excessOf(source: SourceInput): string | undefined {
  const all = typeof source === "string" ? [] : Object.values(source.files);
  const sizeOf = (files: typeof all) => files.reduce((sum, { length }) => sum + length, 0);
  const counts = [
    [all.length, MAX_FILES, "files"],
    [sizeOf(all), MAX_BYTES, "bytes"],
    [sizeOf(all.filter((it) => typeof it === "string")), MAX_TEXT, "characters of text"],
  ] as const;
  const [count, most, what] = counts.find(([has, limit]) => has > limit) ?? [];
  return count ? `The source has ${count} ${what}, and the limit is ${most}.` : undefined;
}

/** Why a source has no result. An error that is not the source's fault is thrown again. */
export function diagnosticOf(error: unknown, source: Source, filename: string): Diagnostic {
  if (error instanceof Refusal) return error.diagnostic;
  if (!(error instanceof Trap)) throw error;
  const entry = typeof source === "string" ? undefined : (source.entry ?? Object.keys(source.files)[0]);
  return trapped(error, entry ?? filename);
}

function rewrite(profile: TransformProfile | undefined, name: string, text: string): string {
  if (!profile?.transform) return text;
  let rewritten: unknown;
  try {
    rewritten = profile.transform(text);
  } catch (error) {
    throw new Refusal(atStart(name, "profile-transform", `The profile's transform refused it: ${messageOf(error)}`));
  }
  if (typeof rewritten === "string") return rewritten;
  throw new TypeError(`The transform of the profile "${profile.name}" must return a string, and cannot be async.`);
}

function assemble(texts: string[], call: Call): TransformResult {
  const [json, sites, imports, code, map] = texts;
  const { ok, capabilities, diagnostics, filenames, files, linked } = JSON.parse(json!) as Output;
  const result = (
    call === "link" ? { ok, diagnostics, filenames } : { ok, code, map, capabilities, diagnostics, filenames }
  ) as TransformResult;
  defineLazily(result, "sites", () => readSites(sites!));
  if (call === "transform") defineLazily(result, "imports", () => JSON.parse(imports!));
  if (files) result.files = files;
  if (linked) {
    linked.modules = linked.modules.map((facts, at) =>
      Object.assign({ code: texts[5 + at * 2]!, map: texts[6 + at * 2]! }, facts),
    );
    result.linked = linked;
  }
  return result;
}

function failure(diagnostic: Diagnostic): TransformResult {
  const nothing = { code: "", map: "", sites: [], imports: [], capabilities: { names: [], computed: false } };
  return { ok: false, ...nothing, diagnostics: [diagnostic], filenames: [diagnostic.file] };
}

export function trapped(trap: Trap, file: string): Diagnostic {
  if (/stack|recursion|out of bounds memory|memory access/i.test(trap.message)) {
    const message = "The transformer ran out of stack: the source is probably nested too deeply.";
    return { ...atStart(file, "too-deep", message), help: "Split the deepest expression into named parts." };
  }
  const help = "The fault is Vivarium's, or memory ran out. The same thing written another way may pass.";
  return { ...atStart(file, "internal", `The transformer stopped on this source: ${trap.message}`), help };
}

function atStart(file: string, code: string, message: string): Diagnostic {
  const range = { start: { line: 1, column: 1, offset: 0 }, end: { line: 1, column: 1, offset: 0 } };
  return { severity: "error", code, message, file, range, frame: "" };
}
