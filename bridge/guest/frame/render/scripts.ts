// Runs text as a classic blob script, and traces stack frames back to it. Unlike a module, a classic
// script is freed once nothing refers to its functions.
import { EAGER, type StackFrame } from "../../../protocol/messages.js";

/** An error's stack can outlive its script by a little, and no more. */
const REMEMBERED_SCRIPTS = 64;

/** Stands for one file's compiled code. It says where that was first loaded; later revisions may share it. */
export interface Code {
  revision: number;
  file: number;
}

/** Generated scripts by URL: their modules, and the line before each one's first. */
const generated = new Map<string, { codes: Code[]; offsets: number[] }>();
/** The URLs among those that no revision uses any more, oldest first. */
const released: string[] = [];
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

/** The modules that came with one render. It is freed when no open revision has any of them. */
export class GeneratedScript {
  /** Resolves to a function that takes the shadowed globals and gives the modules' factories. */
  readonly defined: Promise<unknown>;
  #url = "";
  #users = 0;

  /** Starts to load the modules, and runs none of their code. */
  constructor(modules: string[], codes: Code[], shadowed: readonly string[]) {
    let line = 2;
    const offsets = modules.map((code, index) => {
      const offset = line;
      if (index < modules.length - 1) line += code.split(/\r\n|[\n\r\u2028\u2029]/).length;
      return offset;
    });
    const parts = [`${EAGER}__vivarium.define((${shadowed})=>[\n`, modules.join(",\n"), "\n])"];
    this.defined = runScript(parts, (url) => generated.set((this.#url = url), { codes, offsets }));
    // The render reports a failure.
    this.defined.catch(() => {});
  }

  /** Returns the function that lets go of it. */
  hold(): () => void {
    this.#users++;
    return () => {
      if (--this.#users) return;
      URL.revokeObjectURL(this.#url);
      if (released.push(this.#url) > REMEMBERED_SCRIPTS) generated.delete(released.shift()!);
    };
  }
}

const FRAME = /(?:at (?:async )?([^\s(]*) ?[^\s(]* ?\(?|([^\s@]*)@)?(blob:[^\s)]+?):(\d+):(\d+)/g;

/** The module that has this line of a script, and the line within it. */
function locate(url: string, line: number): { code: Code; line: number } | undefined {
  const script = generated.get(url);
  const at = script?.offsets.findLastIndex((offset) => offset < line) ?? -1;
  return at < 0 ? undefined : { code: script!.codes[at]!, line: line - script!.offsets[at]! };
}

/** The frames of `stack` that lie in generated code, innermost first. */
export function traceStack(stack: string): (Omit<StackFrame, "module"> & { code: Code })[] {
  return Array.from(stack.matchAll(FRAME)).flatMap(([, chromiumName, name, url, line, column]) => {
    const place = locate(url!, +line!);
    return place ? { ...place, name: chromiumName ?? name ?? "", column: +column! } : [];
  });
}

/** The generated code that is running, innermost first. Without `throughLibraries`, none if a library is the caller. */
export function callingCode(throughLibraries?: boolean): Code[] {
  const found: Code[] = [];
  for (const [, url, line] of generated.size ? briefStack().matchAll(/(blob:[^\s)]+?):(\d+):\d+/g) : []) {
    const code = hasSeveral(url!) ? locate(url!, +line!)?.code : generated.get(url!)?.codes[0];
    if (code) found.push(code);
    else if (url !== runtimeUrl && !throughLibraries && !found.length) break;
  }
  return found;
}

function hasSeveral(url: string | null): boolean {
  return !!generated.get(url!)?.codes[1];
}

/** For a line number V8 parses its function again, be that a whole library. So it gives only those that tell modules apart. */
function briefStack(): string {
  const printer: unknown = Reflect.get(Error, "prepareStackTrace");
  Reflect.set(Error, "prepareStackTrace", (_: Error, sites: NodeJS.CallSite[]) =>
    sites
      .map((site) => `${site.getFileName()}:${hasSeveral(site.getFileName()) ? site.getLineNumber() : 1}:1`)
      .join(" "),
  );
  try {
    return String(new Error().stack);
  } finally {
    Reflect.set(Error, "prepareStackTrace", printer);
  }
}
