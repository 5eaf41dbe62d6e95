// From an element and an edit to the new source. An edit changes the element that it names, or is refused.
import type { Diagnostic, Edit, EditResult, Transformer } from "../../../../wasm/js/index.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import type { Aspect, ElementSummary, Reach } from "../../../protocol/messages.js";
import { expect } from "../../expect.js";
import type { Connection } from "../link/connection.js";
import { codeFault, filesOf, inputOf, type Program } from "../render/program.js";
import type { Revisions } from "../render/revisions.js";
import { expectLive } from "../inspect/context.js";
import { readReach } from "../select/validate.js";

/** The `data` of the error with which `applyEdit` refuses an edit. */
export interface EditRefusal {
  diagnostics: Diagnostic[];
  /** An element that takes the same edit. */
  instead: ElementSummary | null;
  /** If the element is a part of what a component draws: the element that stands for that component. */
  whole: ElementSummary | null;
}

/** Through how many components a text is followed that each pass their children on. */
const MAX_DEPTH = 16;

/** What came of an edit to one element. There is no `edited` if no JSX is behind it. */
interface Attempt extends Pick<Reach, "others" | "whole"> {
  edited?: EditResult;
  filename?: string | undefined;
}

export async function spliceEdit(connection: Connection, revisions: Revisions, target: string, edit: Edit) {
  expect(typeof target === "string", "applyEdit takes a ref or an id.");
  const transformer = await revisions.loadTransformer();

  const attempt = async (element: string, depth = 0): Promise<Attempt | undefined> => {
    const reach = readReach(await connection.ask("reach", { target: element, aspect: aspectOf(edit), depth }));
    if (!reach) return undefined;
    const program = revisions.get(reach.revision) ?? revisions.current;
    const { site, count, others, whole } = reach;
    if (!program || site === null) return { others, whole };
    const { source, filename } = inputOf(program);
    let edited = transformer.applyEdit({ source, filename, site, count, edit });

    // The label of `<button>{children}</button>` is written where its component is used.
    if (!edited.ok && aspectOf(edit) === "text" && depth < MAX_DEPTH && pointsAtChildren(edited.diagnostics, program)) {
      const outer = await attempt(element, depth + 1);
      if (outer?.edited) return { ...outer, whole };
    }
    if (edited.ok && !reach.reaches) edited = outOfReach(program, site, edit, transformer);
    return { edited, filename, others, whole };
  };

  const outcome = await attempt(target);
  expectLive([target], [outcome]);
  const { edited, filename, others, whole } = outcome!;
  if (edited?.ok) return { edited, filename };
  if (!edited) {
    const data: EditRefusal = { diagnostics: [], instead: null, whole: null };
    throw new RpcError(INVALID_PARAMS, `No JSX in the source made "${target}", so there is nothing to edit.`, data);
  }
  for (const other of others) {
    if ((await attempt(other.ref))?.edited?.ok) throw refusal({ ...edited, instead: other, whole });
  }
  throw refusal({ ...edited, instead: null, whole });
}

/** A malformed edit is refused by the transformer, whatever this says. */
function aspectOf(edit: Edit): Aspect {
  const { text, className, attribute } = Object(edit) as Record<string, unknown>;
  if (text !== undefined) return "text";
  if (className !== undefined) return { prop: "className" };
  return typeof attribute === "string" ? { prop: attribute } : "all";
}

function pointsAtChildren([reason]: Diagnostic[], { result }: Program): boolean {
  if (reason?.code !== "edit-computed") return false;
  const code = filesOf(result).find(({ name }) => name === reason.file)?.code ?? "";
  return /^((this\.)?props\.)?children$/.test(code.slice(reason.range.start.offset, reason.range.end.offset));
}

function outOfReach({ result }: Program, site: number, edit: Edit, transformer: Transformer): EditResult {
  const { tag, range, file = 0 } = result.sites[site]!;
  const { name, code: text } = filesOf(result)[file]!;
  const aspect = aspectOf(edit);
  const message =
    aspect === "all"
      ? `The element is only a part of what \`<${tag}>\` draws, and the edit would change all of that.`
      : aspect === "text"
        ? `The element's text is not the text that is written in \`<${tag}>\`.`
        : `The element does not get its \`${aspect.prop}\` from \`<${tag}>\`.`;
  const help = `Change the props of \`<${tag}>\` or the data that it shows, or replace it in the source.`;
  return {
    ok: false,
    diagnostics: [transformer.diagnose({ file: name, text, range, code: "edit-out-of-reach", message, help })],
  };
}

function refusal({ diagnostics, instead, whole }: EditRefusal): RpcError {
  const named = ({ tag, id }: ElementSummary) => `the <${tag}> "${id}"`;
  const advice = instead
    ? ` Edit ${named(instead)} instead.`
    : whole
      ? ` It is a part of ${named(whole)}, which can be edited as a whole.`
      : "";
  const advised = diagnostics.map((each, at) => (at ? each : { ...each, message: each.message + advice }));
  const data: EditRefusal = { diagnostics: advised, instead, whole };
  return new RpcError(INVALID_PARAMS, codeFault(advised).message, data);
}
