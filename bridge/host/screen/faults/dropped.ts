// What a render's result says of the state that it could not keep.
import type { Diagnostic } from "../../../../wasm/js/index.js";
import type { DroppedState } from "../../../protocol/renderer.js";
import { type Build, filesOf } from "../compiler/build.js";
import type { Compiler } from "../compiler/index.js";
import { START } from "./bare.js";
import { findDeclaration } from "./trace.js";

const WARNING = { severity: "warning", code: "state-dropped" } as const;

const REASONS: Record<DroppedState["cause"], string> = {
  seed: "the edit has changed the value that it starts with",
  replaced: "the edit has put another hook in its place",
  store: "the edit has changed the store that holds it",
  remounted: "the edit has moved or wrapped it, or changed what makes it or one of its parents",
};

export async function warnOfDropped(state: DroppedState, build: Build, compiler: Compiler): Promise<Diagnostic> {
  const { declaration, name, cause } = state;
  const component = declaration.slice(declaration.lastIndexOf("#") + 1);
  const subject = component === "default" ? "The default export" : component || "A component";
  const message = `${subject} has lost ${name ? `the state "${name}"` : "its state"}, since ${REASONS[cause]}.`;
  const files = filesOf(build);
  const bare = { ...WARNING, message, file: files[0]!.name, range: { start: START, end: START }, frame: "" };
  const place = async () => {
    const found = await findDeclaration(declaration, files, compiler);
    if (!found) return bare;
    const { name: file, code: text } = files[found.file]!;
    const finding = { file, text, range: found.range, code: WARNING.code, message };
    return { ...(await compiler.ask("diagnose", finding)), ...WARNING };
  };
  // A stored result is shown without the wasm.
  return compiler.isStarted ? place().catch(() => bare) : bare;
}

/** For a render that threw on the screen's state, and has worked without it. */
export function warnOfMisfit(thrown: Diagnostic): Diagnostic {
  return {
    ...thrown,
    ...WARNING,
    message: `The screen has started afresh, since this code threw on the state that it had: ${thrown.message}`,
    help: ["Undo brings that state back.", thrown.help].filter(Boolean).join(" "),
  };
}

/** For a project whose `main` threw. */
export function warnOfFallback(thrown: Diagnostic, { result }: Build): Diagnostic {
  const shown = result.linked!.project?.component;
  const message = `The app cannot start as it does in its project, so ${shown} is shown alone: ${thrown.message}`;
  return { ...thrown, severity: "warning", code: "entry-fallback", message };
}
