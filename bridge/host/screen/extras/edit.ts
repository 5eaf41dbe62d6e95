// From an element and an edit to the new source.
import type { Diagnostic, Edit } from "../../../../wasm/js/index.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { expect } from "../../expect.js";
import type { Connection } from "../connection.js";
import { inspect } from "./context.js";
import { codeFault, filesOf, inputOf, type Program } from "../program.js";
import type { Revisions } from "../revisions.js";
import { readSummaries } from "./validate.js";

export async function spliceEdit(connection: Connection, revisions: Revisions, target: string, edit: Edit) {
  expect(typeof target === "string", "applyEdit takes a ref or an id.");
  const { program, selection } = await inspect(connection, revisions, [target]);
  const { id, site, owner, instance } = selection[0]!;
  if (!program || site === null) {
    throw new RpcError(INVALID_PARAMS, `No JSX in the source made "${id}", so there is nothing to edit.`, {
      diagnostics: [],
    });
  }
  const transformer = await revisions.loadTransformer();
  const { source, filename } = inputOf(program);
  let edited = transformer.applyEdit({ source, filename, site, count: instance.count, edit });

  // The label of `<button>{children}</button>` is written where its component is used.
  if (!edited.ok && owner !== null && pointsAtChildren(edited.diagnostics[0], program) && "text" in edit) {
    const uses = readSummaries(
      await connection.ask("elementsOf", { revision: revisions.current?.id ?? 0, site: owner }),
    );
    edited = transformer.applyEdit({ source, filename, site: owner, count: uses.length || 1, edit });
  }
  if (!edited.ok) throw codeFault(edited.diagnostics, INVALID_PARAMS);
  return { edited, filename };
}

function pointsAtChildren(refusal: Diagnostic | undefined, { result }: Program): boolean {
  if (refusal?.code !== "edit-computed") return false;
  const code = filesOf(result).find(({ name }) => name === refusal.file)?.code ?? "";
  return /^(props\.)?children$/.test(code.slice(refusal.range.start.offset, refusal.range.end.offset));
}
