// Only an `Error` says where it was thrown. Generated code passes anything else through `$viv.thrown` as it throws
// it, and a stack is taken at that moment.
import type { Revision } from "../render/revision.js";

/** A rejection is reported a task later, and others may be thrown in between. */
const REMEMBERED = 32;

let recent: { revision: Revision; thrown: unknown; place: Error }[] = [];

/** `$viv.thrown` for one revision. */
export function watchThrows(revision: Revision): (thrown: unknown) => unknown {
  revision.defer(() => (recent = recent.filter((each) => each.revision !== revision)));
  return (thrown) => {
    if (recent.push({ revision, thrown, place: new Error() }) > REMEMBERED) recent.shift();
    return thrown;
  };
}

/** The stack of the last `throw` of this value, if generated code has thrown it lately. */
export function stackOfThrow(thrown: unknown): string | undefined {
  return recent.findLast((each) => Object.is(each.thrown, thrown))?.place.stack;
}
