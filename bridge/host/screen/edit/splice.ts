// From an element and an edit to the new source. An edit changes the element that it names, or is refused.
import type { Diagnostic, Edit, EditResult } from "../../../../wasm/js/index.js";
import type { Aspect, Reach } from "../../../protocol/edit.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import type { ElementSummary } from "../../../protocol/inspect.js";
import { expect } from "../../expect.js";
import { type Build, codeFault, filesOf } from "../compiler/build.js";
import type { Compiler } from "../compiler/index.js";
import { expectLive } from "../inspect/context.js";
import { extend } from "../link/extend.js";
import type { Parts } from "../parts.js";
import { readReach } from "../select/validate.js";
import type { EditRefusal } from "../types.js";

/** Through how many components a text is followed that each pass their children on. */
const MAX_DEPTH = 16;

/** What came of an edit to one element. There is no `edited` if no JSX is behind it. */
interface Attempt extends Pick<Reach, "others" | "whole"> {
  edited?: EditResult;
  filename?: string | undefined;
}

export async function spliceEdit({ compiler, connection, revisions }: Parts, target: string, edit: Edit) {
  expect(typeof target === "string", "applyEdit takes a ref or an id.");
  extend(connection);
  await compiler.start();

  const attempt = async (element: string, depth = 0): Promise<Attempt | undefined> => {
    const reach = readReach(await connection.ask("reach", { target: element, aspect: aspectOf(edit), depth }));
    if (!reach) return undefined;
    const build = (revisions.get(reach.revision) ?? revisions.current)?.build;
    const { site, count, others, whole } = reach;
    if (!build || site === null) return { others, whole };
    // An edit must not turn a page that has no name into another kind.
    const filename = build.result.linked?.page ? build.result.filenames[0] : build.program.filename;
    let edited = await compiler.edit(build, { site, count, edit });

    // The label of `<button>{children}</button>` is written where its component is used.
    const mayBeOuter = aspectOf(edit) === "text" && depth < MAX_DEPTH;
    if (!edited.ok && mayBeOuter && (await pointsAtChildren(edited.diagnostics, build, compiler))) {
      const outer = await attempt(element, depth + 1);
      if (outer?.edited) return { ...outer, whole };
    }
    if (edited.ok && !reach.reaches) edited = await outOfReach(build, site, edit, compiler);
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

async function pointsAtChildren([reason]: Diagnostic[], build: Build, compiler: Compiler): Promise<boolean> {
  if (reason?.code !== "edit-computed") return false;
  const file = filesOf(build).find(({ name }) => name === reason.file);
  return !!file && (await compiler.ask("syntaxAt", file.code, file.name, reason.range)) === "children";
}

async function outOfReach(build: Build, site: number, edit: Edit, compiler: Compiler): Promise<EditResult> {
  const { tag, range, file = 0 } = build.result.sites[site]!;
  const { name, code: text } = filesOf(build)[file]!;
  const aspect = aspectOf(edit);
  const message =
    aspect === "all"
      ? `The element is only a part of what \`<${tag}>\` draws, and the edit would change all of that.`
      : aspect === "text"
        ? `The element's text is not the text that is written in \`<${tag}>\`.`
        : `The element does not get its \`${aspect.prop}\` from \`<${tag}>\`.`;
  const help = `Change the props of \`<${tag}>\` or the data that it shows, or replace it in the source.`;
  const finding = { file: name, text, range, code: "edit-out-of-reach", message, help };
  return { ok: false, diagnostics: [await compiler.ask("diagnose", finding)] };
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
