// The shapes of an edit, their translation to those that Rust reads, and the splice that it answers with.
import { readFile } from "./bytes.js";
import { isRecord } from "./expect.js";
import type { Diagnostic, RevisionMatch, Source } from "./generated.js";

/** A change to one element that needs no model. */
export type Edit =
  | { text: string }
  | { className: string }
  /** `null` removes the attribute. */
  | { attribute: string; value: string | number | boolean | null }
  /** An added class takes the place of one that it conflicts with in Tailwind. */
  | { classes: { add?: string[]; remove?: string[] } }
  /** `null` removes the property. */
  | { style: Record<string, string | number | null> }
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

const EDIT_SHAPES =
  "{ text }, { className }, { classes }, { style }, { attribute, value }, { remove: true } or { source }";

interface Edited {
  file: string;
  start: number;
  end: number;
  text: string;
  diff: string;
  matched: RevisionMatch;
  /** How many elements change, unless they are those of the site. */
  count: number | null;
  /** The same change would hold where the site's component is used. */
  yields: boolean;
}

export type Answer = { Ok: Edited } | { Err: Diagnostic };

/** An edit as Rust's `Edit`, which changes the site's own text, and as its `Wish`, which may lead elsewhere. */
interface Encoded {
  plain?: unknown;
  wish?: unknown;
}

export const isIndex = (value: number) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** `ask` puts a well-formed edit to the wasm. */
export function applyEdit(
  { source, filename, site, count = 1, edit }: EditRequest,
  ask: (site: number, count: number, edit: Encoded) => Answer,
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

  const answer = ask(site, isIndex(count) ? count : 1, change);
  if ("Err" in answer) return { ok: false, diagnostics: [answer.Err] };
  const { file, start, end, text, diff, matched } = answer.Ok;
  const splice = (code: string) => code.slice(0, start) + text + code.slice(end);
  const edited =
    typeof source === "string"
      ? splice(source)
      : { ...source, files: { ...source.files, [file]: splice(readFile(source, file)) } };
  return { ok: true, source: edited, diff, count: answer.Ok.count ?? count, ...matched };
}

/** Or what is wrong with it. */
function encodeEdit(edit: unknown): Encoded | { mistake: string } {
  if (typeof edit !== "object" || edit === null) return { mistake: "The edit must be an object." };
  const fields = givenIn(edit);
  const { text, className, classes, style, attribute, value, remove, source } = Object.fromEntries(fields);
  const keys = fields.map(([key]) => key);
  const withString = (key: string, given: unknown, plain: unknown) =>
    typeof given === "string"
      ? { plain, wish: key === "source" ? undefined : plain }
      : { mistake: `The edit's \`${key}\` must be a string.` };

  switch (keys.toSorted().join()) {
    case "text":
      return withString("text", text, { text });
    case "className":
      return withString("className", className, { attribute: ["className", tagged(className)] });
    case "source":
      return withString("source", source, { source });
    case "remove":
      return remove === true ? { plain: "remove", wish: "remove" } : { mistake: "The edit's `remove` must be true." };
    case "attribute":
    case "attribute,value":
      return isLiteral(value) || typeof value === "boolean"
        ? withString("attribute", attribute, { attribute: [attribute, tagged(value)] })
        : { mistake: "The edit's `value` must be a string, a finite number, a boolean or null." };
    case "classes": {
      const isList = ([key, list]: [string, unknown]) =>
        (key === "add" || key === "remove") && Array.isArray(list) && list.every((it) => typeof it === "string");
      return isRecord(classes) && givenIn(classes).every(isList)
        ? { wish: { classes: [classes.add ?? [], classes.remove ?? []] } }
        : { mistake: "The edit's `classes` must be { add, remove }, each a list of strings." };
    }
    case "style":
      return isRecord(style) && givenIn(style).every(([, it]) => isLiteral(it))
        ? { wish: { style: givenIn(style).map(([name, it]) => [name, tagged(it)]) } }
        : { mistake: "The edit's `style` must be an object of strings, finite numbers and nulls." };
    default:
      return { mistake: `{ ${keys.join(", ")} } is not an edit.` };
  }
}

const givenIn = (fields: object): [string, unknown][] => Object.entries(fields).filter(([, it]) => it !== undefined);
const isLiteral = (value: unknown) => value === null || typeof value === "string" || Number.isFinite(value);
const tagged = (value: unknown) => (value === null ? null : { [typeof value]: value });
