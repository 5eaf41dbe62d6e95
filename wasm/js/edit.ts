// The five shapes of an edit, their translation to the one that Rust reads, and the splice that it answers with.
import { readFile } from "./bytes.js";
import type { Diagnostic, RevisionMatch, Source } from "./generated.js";

/** A change to one element that needs no model. */
export type Edit =
  | { text: string }
  | { className: string }
  /** `null` removes the attribute. */
  | { attribute: string; value: string | number | boolean | null }
  | { remove: true }
  | { source: string };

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

const EDIT_SHAPES = "{ text }, { className }, { attribute, value }, { remove: true } or { source }";

interface Edited {
  file: string;
  start: number;
  end: number;
  text: string;
  diff: string;
  matched: RevisionMatch;
}

export const isIndex = (value: number) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** `ask` puts a well-formed edit to the wasm. */
export function applyEdit(
  { source, filename, site, count = 1, edit }: EditRequest,
  ask: (site: number, count: number, edit: unknown) => { Ok: Edited } | { Err: Diagnostic },
): EditResult {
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

  const answer = ask(site, isIndex(count) ? count : 1, change.encoded);
  if ("Err" in answer) return { ok: false, diagnostics: [answer.Err] };
  const { file, start, end, text, diff, matched } = answer.Ok;
  const splice = (code: string) => code.slice(0, start) + text + code.slice(end);
  const edited =
    typeof source === "string"
      ? splice(source)
      : { ...source, files: { ...source.files, [file]: splice(readFile(source, file)) } };
  return { ok: true, source: edited, diff, count, ...matched };
}

/** The JSON of Rust's `Edit`, or what is wrong with `edit`. */
function encodeEdit(edit: unknown): { encoded: unknown } | { mistake: string } {
  if (typeof edit !== "object" || edit === null) return { mistake: "The edit must be an object." };
  const fields = Object.entries(edit).filter(([, value]) => value !== undefined);
  const { text, className, attribute, value, remove, source }: Record<string, unknown> = Object.fromEntries(fields);
  const keys = fields.map(([key]) => key);
  const withString = (key: string, given: unknown, encoded: unknown) =>
    typeof given === "string" ? { encoded } : { mistake: `The edit's \`${key}\` must be a string.` };

  switch (keys.toSorted().join()) {
    case "text":
      return withString("text", text, { text });
    case "className":
      return withString("className", className, { attribute: ["className", { string: className }] });
    case "source":
      return withString("source", source, { source });
    case "remove":
      return remove === true ? { encoded: "remove" } : { mistake: "The edit's `remove` must be true." };
    case "attribute":
    case "attribute,value":
      if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
        return withString("attribute", attribute, {
          attribute: [attribute, value === null ? null : { [typeof value]: value }],
        });
      }
      return { mistake: "The edit's `value` must be a string, a finite number, a boolean or null." };
    default:
      return { mistake: `{ ${keys.join(", ")} } is not an edit.` };
  }
}
