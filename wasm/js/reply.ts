// A model's reply, or a changeset, on its way to the wasm, and the source that comes of it.
import { isSecret, isText, type SourceInput, textOf } from "./bytes.js";
import { expect } from "./expect.js";
import type { Diagnostic } from "./generated.js";

/** A model's text, or the input of a call of a text editor tool, or a list of those inputs. */
export type Reply = string | object;

export interface ReplyRequest<Text extends SourceInput = SourceInput> {
  /** It may be left out if the reply holds whole files. */
  source?: Text | null | undefined;
  /** The name of a lone text. */
  filename?: string | undefined;
  reply: Reply;
}

export interface ChangesetRequest<Text extends SourceInput = SourceInput> extends Omit<ReplyRequest<Text>, "reply"> {
  /** A `vivarium-changeset`, or its JSON. */
  changeset: string | object;
  /** The artifact that a lone text, or the entry, is. Any other file goes by its path. */
  artifactId?: string | undefined;
}

export interface ReplyResult<Text extends SourceInput = SourceInput> {
  ok: boolean;
  /** In the shape in which it was handed in, unless a lone text has gained files. After a refusal it is as it was. */
  source: Text;
  diff: string;
  /** What the reply says besides its changes and its reasoning, or a changeset's intent. */
  prose: string;
  diagnostics: Diagnostic[];
}

type Said = Pick<ReplyResult, "prose" | "diagnostics">;
type Outcome = { name: string; origin: number | null; text: string | null };
export type ReplyAnswer = { Ok: Said & { files: Outcome[]; diff: string } } | { Err: Said };

/** One call of the wasm, and how to read its answer. */
export interface Application {
  call: [name: "applyReply" | "applyChangeset", input: unknown, text: string];
  read(answer: ReplyAnswer): ReplyResult;
}

/** Of a partial reply, the blocks that are whole are applied. */
export const ofReply = (request: ReplyRequest, isPartial = false) =>
  application("applyReply", request, asText(request.reply, "A reply"), isPartial);

/** Unless `hostTakesRest`, a patch to a schema or to data refuses the whole. */
export const ofChangeset = (request: ChangesetRequest, hostTakesRest = false) =>
  application("applyChangeset", request, asText(request.changeset, "A changeset"), request.artifactId, hostTakesRest);

export function asText(given: unknown, what: string): string {
  const isJson = Array.isArray(given) || Object.prototype.toString.call(given) === "[object Object]";
  expect(typeof given === "string" || isJson, `${what} is text, or an object that JSON can hold.`);
  return typeof given === "string" ? given : JSON.stringify(given);
}

function application(
  name: Application["call"][0],
  { source, filename = "" }: Omit<ReplyRequest, "reply">,
  text: string,
  ...more: unknown[]
): Application {
  const isLone = typeof source === "string";
  const entry = isLone ? filename : source?.entry;
  const old = Object.entries(isLone ? { [filename]: source } : (source?.files ?? {}));
  // A changeset's artifact is the first file.
  if (name === "applyChangeset") old.sort(([one], [other]) => Number(other === entry) - Number(one === entry));
  // A refusal quotes a file's lines to the model.
  const files = old.map(([path, content]) => {
    const isRead = !isSecret(path) && (typeof content === "string" || isText(path));
    return [path, isRead ? textOf(path, content) : null];
  });

  function read(answer: ReplyAnswer): ReplyResult {
    if ("Err" in answer) return { ok: false, source: source ?? "", diff: "", ...answer.Err };
    const { files: outcomes, ...said } = answer.Ok;
    const made = outcomes.map((file) => [file.name, file.text ?? old[file.origin!]![1]] as const);
    const isUnnamed = !source && (name === "applyChangeset" || !text.includes(made[0]?.[0] ?? ""));
    if (made.length === 1 && (isLone || isUnnamed)) return { ok: true, source: made[0]![1] as string, ...said };
    const heir = outcomes.find(({ origin }) => origin !== null && old[origin]![0] === entry)?.name;
    const kept = old.some(([path]) => path === entry) ? heir : entry;
    return { ok: true, source: { files: Object.fromEntries(made), ...(kept && { entry: kept }) }, ...said };
  }
  return { call: [name, [{ files, isLone }, ...more], text], read };
}
