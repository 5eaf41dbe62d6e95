// `transform` and `link`: what has to happen in JavaScript before and after the call.
import { checkProfile, checkSource } from "./check.js";
import { type Engine, Trap } from "./engine.js";
import { type Diagnostic, FORMAT_VERSION, type Output, type Site, type Source } from "./generated.js";
import { messageOf } from "./load.js";
import type { LinkOptions, TransformOptions, TransformProfile, TransformResult } from "./types.js";

/** How many profiles the wasm holds. A host that makes one for each call must not fill its memory. */
const MAX_PROFILES = 16;

/** Past this, a text is over the wasm's limit in any encoding, and is not copied in. */
const MAX_UNITS = (16 << 20) + 1;

const LONE_SURROGATE = /\p{Surrogate}/u;
const EXTENSIONS: Record<string, string> = { javascript: "js", typescript: "ts" };

type Call = "transform" | "link";

export class Runner {
  readonly #engine: Engine;
  /** The wasm's number for each profile, the longest unused first. */
  readonly #profiles = new Map<TransformProfile, number>();
  #generation = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  run(call: Call, source: Source, options: TransformOptions & LinkOptions): TransformResult {
    checkSource(source);
    const { profile, standalone, jsxImportSource, partial, known } = options;
    const links = call === "link" || profile !== undefined;
    const language = links ? (profile?.language ?? "js") : "tsx";
    const filename = options.filename ?? `App.${EXTENSIONS[language] ?? language}`;
    const texts = typeof source === "string" ? [[filename, source] as const] : Object.entries(source.files);
    let result: TransformResult;
    try {
      const number = profile && this.#number(profile);
      const given = texts.map(([name, text]) => [name, rewrite(profile, name, text, source)] as const);
      const rewritten = given.some(([, text], index) => text !== texts[index]![1]);
      const many = typeof source === "string" ? undefined : { files: Object.fromEntries(given), entry: source.entry };
      if (!many && !partial) this.#refuseIfHuge(filename, given[0]![1]);
      const request = { filename, standalone, jsxImportSource, profile: number, partial, known, rewritten, ...many };
      result = assemble(this.#engine.exchange(call, request, many ? "" : given[0]![1].slice(0, MAX_UNITS)), call);
      if (!partial) for (const [name, text] of texts) this.#warnOfSurrogate(result, name, text);
    } catch (error) {
      if (!(error instanceof Trap || error instanceof Refusal)) throw error;
      const entry = typeof source === "string" ? filename : (source.entry ?? texts[0]?.[0] ?? filename);
      result = failure(error instanceof Trap ? trapped(error, entry) : error.diagnostic);
    }
    if (!links) return result;
    result.linked ??= null;
    return Object.assign(result, { formatVersion: FORMAT_VERSION, profile: profile?.name ?? null, language, source });
  }

  #refuseIfHuge(filename: string, text: string): void {
    if (text.length <= MAX_UNITS) return;
    const bytes = new TextEncoder().encode(text).length;
    // Its start is enough for the code frame.
    throw new Refusal(this.#engine.call("tooLarge", [filename, bytes], text.slice(0, 4096)));
  }

  #number(profile: TransformProfile): number {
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
      const { libraries, autoImports } = profile.libraries?.spec ?? {};
      number = engine.call<number>("addProfile", {
        name: profile.name,
        modules: profile.modules,
        libraries,
        autoImports,
      });
    }
    profiles.delete(profile);
    profiles.set(profile, number);
    return number;
  }

  /** UTF-8 cannot hold half a pair. Its replacement is as long, so every offset stays right. */
  #warnOfSurrogate(result: TransformResult, file: string, text: string): void {
    if ((text as { isWellFormed?(): boolean }).isWellFormed?.() || text.length >= MAX_UNITS) return;
    const at = text.search(LONE_SURROGATE);
    if (at < 0) return;
    const [range, frame] = this.#engine.call<[Diagnostic["range"], string]>("frame", [at, at + 1], text);
    const message = "This is half of a surrogate pair, and was read as U+FFFD.";
    const help = "The text was probably cut inside an emoji. Write the whole character, or a \\u escape.";
    result.diagnostics.push({ severity: "warning", code: "lone-surrogate", message, help, file, range, frame });
  }
}

/** A source that never reached the wasm. */
class Refusal {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    this.diagnostic = diagnostic;
  }
}

function rewrite(profile: TransformProfile | undefined, name: string, text: string, source: Source): string {
  const isAsset = typeof source !== "string" && name !== source.entry && /\.(css|json|svg|md|txt|html)$/.test(name);
  if (!profile?.transform || isAsset) return text;
  let rewritten: unknown;
  try {
    rewritten = profile.transform(text);
  } catch (error) {
    throw new Refusal(atStart(name, "profile-transform", `The profile's transform refused it: ${messageOf(error)}`));
  }
  if (typeof rewritten === "string") return rewritten;
  throw new TypeError(`The transform of the profile "${profile.name}" must return a string, and cannot be async.`);
}

/** Where a result keeps its tables, as text until they are first read. Most never are. */
const TABLES = Symbol();

/** One pair of accessors serves every result, so that engines give them all one shape. */
function lazily(name: string, decode: (text: string) => unknown): PropertyDescriptor {
  type Holder = { [TABLES]: Record<string, unknown> };
  return {
    get(this: Holder) {
      const table = this[TABLES][name];
      return typeof table === "string" ? (this[TABLES][name] = decode(table)) : table;
    },
    set(this: Holder, value: unknown) {
      this[TABLES][name] = value;
    },
    enumerable: true,
    configurable: true,
  };
}

const SITES = lazily("sites", toSites);
const IMPORTS = lazily("imports", JSON.parse);

function assemble(texts: string[], call: Call): TransformResult {
  const [json, sites, imports, code, map] = texts;
  const { ok, capabilities, diagnostics, filenames, files, linked } = JSON.parse(json!) as Output;
  const result = (
    call === "link" ? { ok, diagnostics, filenames } : { ok, code, map, capabilities, diagnostics, filenames }
  ) as TransformResult;
  // Writable, or a proxy around the result (as Vue makes) could not wrap it.
  Object.defineProperty(result, TABLES, { value: { sites, imports }, writable: true });
  Object.defineProperty(result, "sites", SITES);
  if (call === "transform") Object.defineProperty(result, "imports", IMPORTS);
  if (files) result.files = files;
  if (linked) {
    linked.modules = linked.modules.map((_, file) => ({ code: texts[5 + file * 2]!, map: texts[6 + file * 2]! }));
    result.linked = linked;
  }
  return result;
}

/** Reads the table that transform/src/tables.rs writes. */
function toSites(table: string): Site[] {
  const sites: Site[] = [];
  let at = 0;
  const word = () => table.slice(at, (at = table.indexOf(" ", at) + 1) - 1);
  const number = () => {
    let value = 0;
    for (let code; (code = table.charCodeAt(at++)) > 47;) value = value * 10 + code - 48;
    return value;
  };
  const position = () => ({ line: number(), column: number(), offset: number() });
  while (at < table.length) {
    const site = { id: word(), tag: word(), component: word() || null, range: { start: position(), end: position() } };
    const file = number();
    sites.push(file ? { ...site, file } : site);
  }
  return sites;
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
