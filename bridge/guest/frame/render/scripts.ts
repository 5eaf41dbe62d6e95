// Runs text as a classic blob script, and traces stack frames back to it. Unlike a module, a classic
// script is freed once nothing refers to its functions.
import { EAGER, type StackFrame } from "../../../protocol/messages.js";

/** An error's stack can outlive its script by a little, and no more. */
const REMEMBERED_SCRIPTS = 64;

/** Generated code by URL: its revision, and the line before each module's first. */
const generated = new Map<string, { revision: number; offsets: number[] }>();
const delivered = new WeakMap<Element, unknown>();
const runtimeUrl = (document.currentScript as HTMLScriptElement).src;

/** What a script hands over by calling `__vivarium.define`. */
export function define(value: unknown): void {
  delivered.set(document.currentScript!, value);
}

/**
 * Resolves to what the script defined. Scripts run in the order of these calls.
 * The URL is the caller's to revoke, and not before the code is done: WebKit then hides its errors as "Script error."
 */
export function runScript(parts: string[], onUrl?: (url: string) => void): Promise<unknown> {
  const script = document.createElement("script");
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript;charset=utf-8" }));
  onUrl?.(url);
  return new Promise((resolve, reject) => {
    let failure: unknown;
    const onError = (event: ErrorEvent) => {
      if (event.filename !== url || document.currentScript !== script) return;
      failure = event.error ?? new SyntaxError(event.message);
      if (failure instanceof Error) failure.stack = `@${url}:${event.lineno}:${event.colno || 1}\n${failure.stack}`;
      event.preventDefault();
    };
    scriptErrors.add(onError);
    const onEnd = ({ type }: Event) => {
      scriptErrors.delete(onError);
      script.remove();
      if (failure || type !== "load") reject(failure ?? new Error("The frame could not run a script."));
      else resolve(delivered.get(script));
    };
    Object.assign(script, { onload: onEnd, onerror: onEnd, async: false, src: url });
    Node.prototype.appendChild.call(document.head, script);
  });
}

/** Each claims, with `preventDefault`, the error of a script that the engine would not run. */
export const scriptErrors = new Set<(event: ErrorEvent) => void>();

export interface Generated {
  /** Resolves to a function that takes the shadowed globals and gives the modules' factories. */
  defined: Promise<unknown>;
  release(): void;
}

/** Loads a revision's modules, and runs none of their code. */
export function loadGenerated(revision: number, modules: string[], shadowed: readonly string[]): Generated {
  let line = 2;
  const offsets = modules.map((code, index) => {
    const offset = line;
    if (index < modules.length - 1) line += code.split(/\r\n|[\n\r\u2028\u2029]/).length;
    return offset;
  });
  let url = "";
  const parts = [`${EAGER}__vivarium.define((${shadowed})=>[\n`, modules.join(",\n"), "\n])"];
  const defined = runScript(parts, (made) => generated.set((url = made), { revision, offsets }));
  if (generated.size > REMEMBERED_SCRIPTS) generated.delete(generated.keys().next().value!);
  return { defined, release: () => URL.revokeObjectURL(url) };
}

const FRAME = /(?:at (?:async )?([^\s(]*) ?[^\s(]* ?\(?|([^\s@]*)@)?(blob:[^\s)]+?):(\d+):(\d+)/g;

/** The frames of `stack` that lie in generated code: those of the first revision among them. */
export function traceStack(stack: string): { revision?: number; frames: StackFrame[] } {
  let revision: number | undefined;
  const frames: StackFrame[] = [];
  for (const [, chromiumName, name, url, line, column] of stack.matchAll(FRAME)) {
    const script = generated.get(url!);
    if (!script || (revision ??= script.revision) !== script.revision) continue;
    const module = script.offsets.findLastIndex((offset) => offset < +line!);
    if (module < 0) continue;
    frames.push({ name: chromiumName ?? name ?? "", module, line: +line! - script.offsets[module]!, column: +column! });
  }
  return { revision, frames };
}

/** The revisions whose code is running, innermost first. Without `throughLibraries`, none if a library is the caller. */
export function callingRevisions(throughLibraries?: boolean): number[] {
  const found: number[] = [];
  for (const url of generated.size ? callingScripts() : []) {
    const script = generated.get(url);
    if (script) found.push(script.revision);
    else if (url !== runtimeUrl && !throughLibraries && !found.length) break;
  }
  return found;
}

/** To print a line number V8 parses its function again, be that all of React. So it is asked for the URLs alone. */
function callingScripts(): string[] {
  const printer: unknown = Reflect.get(Error, "prepareStackTrace");
  Reflect.set(Error, "prepareStackTrace", (_: Error, sites: NodeJS.CallSite[]) =>
    sites.map((site) => `${site.getFileName()}:1:1`).join(" "),
  );
  try {
    return String(new Error().stack).match(/blob:[^\s)]+?(?=:\d+:\d+)/g) ?? [];
  } finally {
    Reflect.set(Error, "prepareStackTrace", printer);
  }
}
