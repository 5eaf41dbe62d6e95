// Runs text as a classic blob script, and traces stack frames back to it. Unlike a module, a classic
// script is freed once nothing refers to its functions.
import { EAGER, type StackFrame } from "../../../protocol/messages.js";
import { type Code, LINE_BREAK } from "./code.js";

/** A place in generated code, counted from the start of its module. */
export interface CallPlace {
  code: Code;
  offset: number;
}

/** By URL. A function that an edit keeps outlives its revision, so only the collector knows when a script is done. */
const generated = new Map<string, WeakRef<GeneratedScript>>();
const collected = new FinalizationRegistry<string>((url) => {
  generated.delete(url);
  URL.revokeObjectURL(url);
});
/** The scripts of a page, which last as long as the frame. Each says where a line of it is, or else gives the line 0. */
const traced = new Map<string, (line: number) => { code: Code; line: number }>();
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
  const url = scriptUrl(parts);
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

export function scriptUrl(parts: string[]): string {
  return URL.createObjectURL(new Blob(parts, { type: "text/javascript;charset=utf-8" }));
}

/** Makes a script count as generated code. */
export function traceAs(url: string, locate: (line: number) => { code: Code; line: number }): string {
  traced.set(url, locate);
  return url;
}

/** Each claims, with `preventDefault`, the error of a script that the engine would not run. */
export const scriptErrors = new Set<(event: ErrorEvent) => void>();

/** The modules that came with one render. */
export class GeneratedScript {
  /** Resolves to a function that takes the shadowed globals and gives the modules' factories. */
  readonly defined: Promise<unknown>;
  readonly codes: Code[];
  /** The line before each module's first. */
  readonly offsets: number[];

  /** Starts to load the modules, and runs none of their code. */
  constructor(codes: Code[], shadowed: readonly string[]) {
    let line = 2;
    this.codes = codes;
    this.offsets = codes.map((code, index) => {
      const offset = line;
      code.script = this;
      if (index < codes.length - 1) line += code.text.split(LINE_BREAK).length;
      return offset;
    });
    const parts = [`${EAGER}__vivarium.define((${shadowed})=>[\n`, codes.map(({ text }) => text).join(",\n"), "\n])"];
    this.defined = runScript(parts, (url) => {
      generated.set(url, new WeakRef(this));
      collected.register(this, url);
    });
    // The render reports a failure.
    this.defined.catch(() => {});
  }
}

const FRAME = /(?:at (?:async )?([^\s(]*) ?[^\s(]* ?\(?|([^\s@]*)@)?(blob:[^\s)]+?):(\d+):(\d+)/g;

/** The module that has this line of a script, and the line within it. */
function locate(url: string, line: number): { code: Code; line: number } | undefined {
  if (traced.has(url)) return traced.get(url)!(line);
  const script = generated.get(url)?.deref();
  const at = script?.offsets.findLastIndex((offset) => offset < line) ?? -1;
  return at < 0 ? undefined : { code: script!.codes[at]!, line: line - script!.offsets[at]! };
}

/** The frames of `stack` that lie in generated code, innermost first. */
export function traceStack(stack: string): (Omit<StackFrame, "module"> & { code: Code })[] {
  return Array.from(stack.matchAll(FRAME)).flatMap(([, chromiumName, name, url, line, column]) => {
    const place = locate(url!, +line!);
    return place?.line ? { ...place, name: chromiumName ?? name ?? "", column: +column! } : [];
  });
}

/** The generated code that is running, innermost first. Without `throughLibraries`, none if a library is the caller. */
export function callingCode(throughLibraries?: boolean): CallPlace[] {
  const found: CallPlace[] = [];
  for (const [, url, line, column] of generated.size ? briefStack().matchAll(/(blob:[^\s)]+?):(\d+):(\d+)/g) : []) {
    const place = locate(url!, +line!);
    if (place) found.push({ code: place.code, offset: place.code.offsetOf(place.line, +column!) });
    else if (url !== runtimeUrl && !throughLibraries && !found.length) break;
  }
  return found;
}

/** For a line number V8 parses its function again, be that a whole library. So it gives only those of generated code. */
function briefStack(): string {
  const printer: unknown = Reflect.get(Error, "prepareStackTrace");
  const print = (site: NodeJS.CallSite, url = site.getFileName()) =>
    generated.has(url!) ? `${url}:${site.getLineNumber()}:${site.getColumnNumber()}` : `${url}:1:1`;
  Reflect.set(Error, "prepareStackTrace", (_: Error, sites: NodeJS.CallSite[]) =>
    sites.map((site) => print(site)).join(" "),
  );
  try {
    return String(new Error().stack);
  } finally {
    Reflect.set(Error, "prepareStackTrace", printer);
  }
}
