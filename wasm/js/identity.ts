// The transformer's methods that follow, describe and edit elements.
import { checkOptions, checkSource } from "./check.js";
import { EDIT_SHAPES, encodeEdit, type Edit } from "./edit.js";
import type { Engine } from "./engine.js";
import type { Diagnostic, EditContext, EditContextInput, RevisionMatch, Site, Source } from "./generated.js";
import type { Linker } from "./linker.js";

export type { Edit };

/** One revision of a program. Site numbers are indexes into the `sites` of its transform. */
export interface Program {
  source: Source;
  filename?: string | undefined;
  /** The source is the start of a stream. */
  partial?: boolean | undefined;
}

export interface EditRequest {
  source: Source;
  filename?: string | undefined;
  /** The site to edit: an index into the `sites` of the source's transform. */
  site: number;
  /** How many elements that site makes on the screen, for messages. The default is 1. */
  count?: number | undefined;
  edit: Edit;
}

export type EditResult =
  | ({ ok: true; source: Source; diff: string; count: number } & RevisionMatch)
  | { ok: false; diagnostics: Diagnostic[] };

export interface FormatOptions {
  /** The most characters of the result: 64,000 by default, and no fewer than 200. */
  maxChars?: number | undefined;
}

export interface IdentityMethods {
  /** Says which sites of `next` are the sites of `old`. A site that is in doubt gets -1. */
  matchRevisions(old: Program, next: Program): RevisionMatch;
  /** Joins a frame's report of a selection with the program's sites. */
  editContext(input: EditContextInput): EditContext;
  /** The index of the innermost site at a UTF-16 offset of file number `file`. */
  locate(sites: readonly Site[], file: number, offset: number): number | null;
  /** Changes one element with the smallest splice, or says why it cannot. */
  applyEdit(request: EditRequest): EditResult;
  /** Text for a model, with everything from the screen quoted as data. */
  formatEditContext(context: EditContext, options?: FormatOptions): string;
}

interface Edited {
  file: string;
  start: number;
  end: number;
  text: string;
  diff: string;
  matched: RevisionMatch;
}

const MIN_PROMPT_CHARS = 200;
const MAX_U32 = 2 ** 32 - 1;

const isIndex = (value: number) => Number.isInteger(value) && value >= 0 && value <= MAX_U32;

export function identityMethods({ engine, match }: Linker): IdentityMethods {
  return {
    matchRevisions(old, next) {
      for (const program of [old, next]) {
        checkOptions("a program", program, { source: "any", filename: "string", partial: "boolean" });
        checkSource(program.source);
      }
      return match(old, next);
    },

    editContext(input) {
      const context = engine.call<EditContext>("editContext", input);
      // Wasm reads UTF-8, in which half a surrogate pair cannot stand. The source must be as it was.
      for (const [index, { code }] of input.files.entries()) {
        const holder = index === 0 ? context.source : context.source.files[index];
        if (holder && code !== undefined) holder.code = code;
      }
      return context;
    },

    locate: (sites, file, offset) =>
      isIndex(file) && isIndex(offset) ? engine.call("locate", [sites, file, offset]) : null,

    applyEdit: (request) => applyEdit(engine, request),

    formatEditContext(context, options = {}) {
      checkOptions("formatEditContext", options, { maxChars: "any" });
      const { maxChars } = options;
      if (context?.editContextVersion !== "0.2") {
        throw new TypeError(
          `formatEditContext reads edit contexts of version 0.2, not ${context?.editContextVersion}.`,
        );
      }
      if (maxChars !== undefined && !(typeof maxChars === "number" && maxChars >= MIN_PROMPT_CHARS)) {
        throw new RangeError(`maxChars must be a number of at least ${MIN_PROMPT_CHARS}, not ${String(maxChars)}.`);
      }
      return engine.call("formatEditContext", [context, maxChars && Math.min(Math.floor(maxChars), 2 ** 30)]);
    },
  };
}

function applyEdit(engine: Engine, request: EditRequest): EditResult {
  checkOptions("applyEdit", request, { source: "any", filename: "string", site: "any", count: "any", edit: "any" });
  const { source, filename, site, count = 1, edit } = request;
  checkSource(source);
  const refuse = (code: string, message: string, help: string): EditResult => {
    const start = { line: 1, column: 1, offset: 0 };
    const file = (typeof source === "string" ? filename : source.entry) ?? "App.tsx";
    return {
      ok: false,
      diagnostics: [{ severity: "error", code, message, help, file, range: { start, end: start }, frame: "" }],
    };
  };
  const change = encodeEdit(edit);
  if ("mistake" in change) return refuse("edit-invalid", change.mistake, `An edit is ${EDIT_SHAPES}.`);
  if (!isIndex(site))
    return refuse("edit-unknown-site", `${String(site)} is not a site number.`, "Use an index into `sites`.");

  const input = [{ source, filename }, site, isIndex(count) ? count : 1, change.encoded];
  const answer = engine.call<{ Ok: Edited } | { Err: Diagnostic }>("applyEdit", input);
  if ("Err" in answer) return { ok: false, diagnostics: [answer.Err] };
  const { file, start, end, text, diff, matched } = answer.Ok;
  const splice = (code = "") => code.slice(0, start) + text + code.slice(end);
  const edited =
    typeof source === "string"
      ? splice(source)
      : { ...source, files: { ...source.files, [file]: splice(source.files[file]) } };
  return { ok: true, source: edited, diff, count, ...matched };
}
