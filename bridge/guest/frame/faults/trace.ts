// From a stack to a revision, and to places in that revision's files.
import type { StackFrame } from "../../../protocol/faults.js";
import { runnersOf } from "../ownership/running.js";
import type { Revision } from "../render/revision.js";
import { traceStack } from "../render/scripts.js";
import { revisions } from "../state.js";

type Traced = ReturnType<typeof traceStack>[number];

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
  for (const [depth, frame] of traced.entries()) {
    const having = candidates.filter((revision) => placeIn(revision, frame));
    if (having.length || !depth) candidates = having;
  }
  const [blamed] = candidates;
  const asLoaded = ({ code, ...place }: Traced) =>
    code.revision === top.revision ? { ...place, module: code.file } : [];
  const frames = traced.flatMap((frame) => (blamed ? (placeIn(blamed, frame) ?? []) : asLoaded(frame)));
  return { revision: blamed?.id ?? top.revision, frames };
}

/** A function that an edit has kept runs its old code, whose lines may have moved since. */
function placeIn({ source, lineage }: Revision, { code, ...place }: Traced): StackFrame | undefined {
  const own = source.indexOf(code);
  if (own >= 0) return { ...place, module: own };
  const offset = code.offsetOf(place.line, place.column);
  const [part] = lineage.codes.has(code) ? code.partsAt(offset) : [];
  const module = part ? source.indexOfPart(part.hash) : -1;
  const now = source.list[module]?.code;
  return now && { name: place.name, module, ...now.positionOf(code.follow(offset, part!, now)) };
}
