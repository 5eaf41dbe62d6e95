// From a stack to a revision, and to places in that revision's files.
import type { StackFrame } from "../../../protocol/faults.js";
import { runnersOf } from "../ownership/running.js";
import type { Revision } from "../render/revision.js";
import { type Code, traceStack } from "../render/scripts.js";
import { revisions } from "../state.js";

/** The revision that has the innermost generated code, and its frames. `suspect` is preferred where several have it. */
export function trace(
  stack: string,
  suspect: Revision | undefined,
): { revision: number; frames: StackFrame[] } | undefined {
  const traced = traceStack(stack);
  const top = traced[0]?.code;
  if (!top) return undefined;
  // Each frame rules out those that lack its code, unless that leaves none.
  let candidates = [...(suspect ? [suspect] : []), ...runnersOf(top), ...revisions.values()];
  for (const [depth, { code }] of traced.entries()) {
    const having = candidates.filter(({ source }) => source.indexOf(code) >= 0);
    if (having.length || !depth) candidates = having;
  }
  const [blamed] = candidates;
  const fileOf = (code: Code) => blamed?.source.indexOf(code) ?? (code.revision === top.revision ? code.file : -1);
  const frames = traced.map(({ code, ...place }) => ({ ...place, module: fileOf(code) }));
  return { revision: blamed?.id ?? top.revision, frames: frames.filter(({ module }) => module >= 0) };
}
