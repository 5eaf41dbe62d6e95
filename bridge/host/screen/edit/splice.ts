// From an element and an edit to the new source. An edit changes the element that it names, or is refused.
import type { Edit } from "../../../../wasm/js/index.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import type { ElementSummary } from "../../../protocol/inspect.js";
import { expect, expectShape } from "../../expect.js";
import { codeFault } from "../compiler/build.js";
import { expectLive } from "../inspect/context.js";
import { extend } from "../link/extend.js";
import type { Parts } from "../parts.js";
import type { EditOptions, EditRefusal } from "../types.js";
import { Attempts } from "./attempts.js";

export async function spliceEdit(parts: Parts, target: string, edit: Edit, options: EditOptions) {
  expect(typeof target === "string", "applyEdit takes a ref or an id.");
  expectShape(options, "the options of an edit", { only: "boolean" });
  extend(parts.connection);
  await parts.compiler.start();

  const attempts = new Attempts(parts, edit, !!options.only);
  const outcome = await attempts.at(target);
  expectLive([target], [outcome]);
  const { edited, filename, others, whole } = outcome!;
  if (edited?.ok) return { edited, filename };
  if (!edited) {
    const data: EditRefusal = { diagnostics: [], instead: null, whole: null };
    throw new RpcError(INVALID_PARAMS, `No JSX in the source made "${target}", so there is nothing to edit.`, data);
  }
  for (const other of others) {
    if ((await attempts.at(other.ref))?.edited?.ok) throw refusal({ ...edited, instead: other, whole });
  }
  throw refusal({ ...edited, instead: null, whole });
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
