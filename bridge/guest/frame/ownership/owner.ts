// Who is to blame for a call. Libraries outlive revisions, and so must what they start for themselves.
import type { Revision } from "../render/revision.js";
import { callingCode } from "../render/scripts.js";
import { frame } from "../state.js";
import { runnersOf } from "./running.js";

/** The revision whose timer is firing. */
export const firing: { revision?: Revision | undefined } = {};

/** The revision whose code is calling. Undefined for a library, and null for code that should have stopped. */
export function caller(throughLibraries?: boolean): Revision | null | undefined {
  const [code] = callingCode(throughLibraries);
  return code && (runnersOf(code)[0] ?? heir());
}

/**
 * Who answers for a closed revision's code. State can keep such code, an object in a ref for one, and then the
 * screen that calls it does. The tail of a promise has nobody.
 */
export function heir(): Revision | null {
  const [live] = callingCode(true).flatMap(runnersOf);
  return live ?? firing.revision ?? ((self.event instanceof UIEvent && frame.visible) || null);
}

type Method = (this: never, ...args: never[]) => unknown;

/** Replaces a method, if the engine has it, with one that is given the original. */
export function wrap<Target extends object, Name extends keyof Target>(
  target: Target | undefined,
  name: Name,
  replace: (original: Target[Name]) => Method,
): void {
  if (target?.[name]) target[name] = replace(target[name]) as Target[Name];
}
