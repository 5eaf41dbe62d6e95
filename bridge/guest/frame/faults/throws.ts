// Only an `Error` says where it was thrown. Generated code assigns anything else to `$viv.thrown` as it throws it,
// and a stack is taken at that moment.
import type { Revision } from "../render/revision.js";

/** A rejection is reported a task later, and others may be thrown in between. */
const REMEMBERED = 32;

let recent: { helpers: object; thrown: unknown; place: Error }[] = [];

/** One setter serves every module, so that engines give their helpers one shape. */
const THROWN = {
  set(this: object, thrown: unknown) {
    if (recent.push({ helpers: this, thrown, place: new Error() }) > REMEMBERED) recent.shift();
  },
};

/** Makes a module's helpers hear of what it throws. */
export function watchThrows<Helpers extends object>(helpers: Helpers, revision: Revision): Helpers {
  revision.defer(() => (recent = recent.filter((each) => each.helpers !== helpers)));
  return Object.defineProperty(helpers, "thrown", THROWN);
}

/** The stack of the last `throw` of this value, if generated code has thrown it lately. */
export function stackOfThrow(thrown: unknown): string | undefined {
  return recent.findLast((each) => Object.is(each.thrown, thrown))?.place.stack;
}
