// The transformer's methods that follow, describe and edit elements.
import { textOf, withoutBytes } from "./bytes.js";
import { checkSource } from "./check.js";
import { type Answer, applyEdit, type EditRequest, type EditResult, isIndex } from "./edit.js";
import { expectShape } from "./expect.js";
import type { EditContext, EditContextInput, RevisionMatch, Site } from "./generated.js";
import type { Linker } from "./linker.js";
import type { Program } from "./types.js";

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

const MIN_PROMPT_CHARS = 200;

const isComputed = (answer: Answer) => "Err" in answer && answer.Err.code === "edit-computed";

export function identityMethods(linker: Linker): IdentityMethods {
  return {
    matchRevisions(old, next) {
      for (const program of [old, next]) {
        expectShape(program, "a program", { source: "", filename: "name", partial: "boolean" });
        checkSource(program.source);
      }
      const plain = (program: Program) => ({ ...program, source: withoutBytes(program.source, textOf) });
      return linker.match(plain(old), plain(next));
    },

    editContext(input) {
      const context = linker.engine.call<EditContext>("editContext", input);
      // Wasm reads UTF-8, in which half a surrogate pair cannot stand. The source must be as it was.
      for (const [index, { code }] of input.files.entries()) {
        const holder = index === 0 ? context.source : context.source.files[index];
        if (holder && code !== undefined) holder.code = code;
      }
      return context;
    },

    locate: (sites, file, offset) =>
      isIndex(file) && isIndex(offset) ? linker.engine.call("locate", [sites, file, offset]) : null,

    applyEdit(request) {
      expectShape(request, "the options of applyEdit", { source: "", filename: "name", site: "", count: "", edit: "" });
      const { source, filename } = request;
      checkSource(source);
      const program = { source: withoutBytes(source, textOf), filename };
      return applyEdit(request, (site, count, { plain, wish }) => {
        const ask = (call: string, edit: unknown) => linker.engine.call<Answer>(call, [program, site, count, edit]);
        if (!plain) return ask("applyWish", wish);
        const own = ask("applyEdit", plain);
        const followed = wish && isComputed(own) ? ask("applyWish", wish) : own;
        return isComputed(followed) ? own : followed;
      });
    },

    formatEditContext(context, options = {}) {
      expectShape(options, "the options of formatEditContext", { maxChars: "" });
      const { maxChars } = options;
      if (context?.editContextVersion !== "0.2") {
        throw new TypeError(
          `formatEditContext reads edit contexts of version 0.2, not ${context?.editContextVersion}.`,
        );
      }
      if (maxChars !== undefined && !(typeof maxChars === "number" && maxChars >= MIN_PROMPT_CHARS)) {
        throw new RangeError(`maxChars must be a number of at least ${MIN_PROMPT_CHARS}, not ${String(maxChars)}.`);
      }
      return linker.engine.call("formatEditContext", [context, maxChars && Math.min(Math.floor(maxChars), 2 ** 30)]);
    },
  };
}
