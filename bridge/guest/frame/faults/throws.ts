// Only an `Error` says where it was thrown. Generated code passes anything else through `$viv.thrown` as it throws
// it, and a stack is taken at that moment.
import type { Lineage, Revision } from "../render/revision.js";

/** A rejection is reported a task later, and others may be thrown in between. */
const REMEMBERED = 32;

let recent: { revision: Revision; thrown: unknown; place: Error }[] = [];

/** `$viv.thrown`. */
export function watchThrows(lineage: Lineage): (thrown: unknown) => unknown {
  return (thrown) => {
    if (recent.push({ revision: lineage.current, thrown, place: new Error() }) > REMEMBERED) recent.shift();
    return thrown;
  };
}

export function forgetThrows(revision: Revision): void {
  recent = recent.filter((each) => each.revision !== revision);
}

/** The stack of the last `throw` of this value, if generated code has thrown it lately. */
export function stackOfThrow(thrown: unknown): string | undefined {
  return recent.findLast((each) => Object.is(each.thrown, thrown))?.place.stack;
}
