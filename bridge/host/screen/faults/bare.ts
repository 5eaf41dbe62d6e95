// A guest's fault as the host reports it where nothing can place it. trace.ts finds its place in the source.
import type { Diagnostic, Linkable } from "../../../../wasm/js/index.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { Fault } from "../types.js";

export const START = { line: 1, column: 1, offset: 0 };

export function headline({ name, message }: GuestFault): string {
  return name ? `${name}: ${message}` : message;
}

/** The fault without its place in the source. */
export function bareFault(fault: GuestFault): Fault {
  const { kind, message, count, componentStack } = fault;
  return { kind, message, stack: headline(fault), count, ...(componentStack && { componentStack }) };
}

export function hasPlace({ frames, loops, site, declaration }: GuestFault): boolean {
  return frames.length > 0 || !!loops?.length || site !== undefined || !!declaration;
}

/** For a render that failed in the frame. */
export function bareDiagnostic(fault: GuestFault, { filenames }: Linkable): Diagnostic {
  const range = { start: START, end: START };
  return { severity: "error", code: "runtime-error", message: headline(fault), file: filenames[0]!, range, frame: "" };
}
