// The functions behind handlers. The policy lets no text run but as a script of its own, so they are made in batches:
// the document's as they come in the linked form, and the rest through the host, which guards their loops.
import type { Lines } from "../../../../bridge/protocol/page-renderer.js";
import { current, type Handler, lineOf } from "../page.js";

/** A page that puts a number into each handler as it redraws would fill the memory. */
const MAX_KEPT = 20_000;

/** Gives the handler for an element, in whose scope are that element, its form and the document. */
type Factory = (this: object, form: object) => (...args: unknown[]) => unknown;

export interface Compiled {
  /** Undefined once the factory is there, or is known not to come. */
  pending?: Promise<void> | undefined;
  factory?: Factory | undefined;
}

/** By site and text, and by text alone. */
let written = new Map<string, Compiled>();
let lastBatch: { signature: string; compiled: Compiled[] } | undefined;
const made = new Map<string, Compiled>();
let batch: { texts: string[]; compiled: Compiled[]; done: Promise<void> } | undefined;
const underWay = new Set<Promise<void>>();

/** Starts to compile a page's own handlers. `use` makes them the ones that count. */
export function compileWritten(handlers: Handler[], siteKeys: readonly number[]) {
  const signature = JSON.stringify(handlers.map(({ key, code }) => [key, code]));
  if (lastBatch?.signature !== signature) {
    const compiled = handlers.map((): Compiled => ({}));
    const bodies = handlers.map(({ code }) => code);
    const pending = evaluate(bodies, compiled, (at, line) => lineOf(handlers[at]!.key, line));
    for (const each of compiled) each.pending = pending;
    lastBatch = { signature, compiled };
  }
  const { compiled } = lastBatch;
  const use = () => {
    written = new Map();
    handlers.forEach(({ site, text }, at) => {
      written.set(`${siteKeys[site]} ${text}`, compiled[at]!).set(` ${text}`, compiled[at]!);
    });
  };
  return { done: compiled[0]?.pending, use };
}

/** The function for a handler's text. If the source has no such handler, this starts to compile it. */
export function compiledFor(text: string, site?: number): Compiled {
  const known = written.get(`${site} ${text}`) ?? written.get(` ${text}`) ?? made.get(text);
  if (known) return known;
  batch ??= openBatch();
  const compiled: Compiled = { pending: batch.done };
  batch.texts.push(text);
  batch.compiled.push(compiled);
  if (made.set(text, compiled).size > MAX_KEPT) made.delete(made.keys().next().value!);
  return compiled;
}

/** Resolves when every handler that has appeared so far can run. */
export function whenCompiled(): Promise<unknown> {
  return Promise.all(underWay);
}

function openBatch(): NonNullable<typeof batch> {
  const texts: string[] = [];
  const compiled: Compiled[] = [];
  const compile = async () => {
    // The rest of the script's work goes into the same batch.
    await undefined;
    batch = undefined;
    try {
      await evaluate(await current.run.compile(texts), compiled, () => undefined);
    } catch (error) {
      // The next event asks again.
      for (const text of texts) made.delete(text);
      for (const each of compiled) each.pending = undefined;
      reportError(error);
    }
  };
  const done: Promise<void> = compile().finally(() => underWay.delete(done));
  underWay.add(done);
  return { texts, compiled, done };
}

async function evaluate(
  bodies: (string | null)[],
  into: Compiled[],
  lineIn: (body: number, line: number) => ReturnType<Lines>,
): Promise<void> {
  if (!bodies.length) return;
  const head = "function(){with(document)with(arguments[0])with(this)return function(event){";
  const functions = bodies.map((body) => (body === null ? "void 0" : `${head}\n${body}\n}}`));
  let end = 1;
  const starts = functions.map((text) => {
    const start = end;
    end += text.split(/\r\n|[\n\r\u2028\u2029]/).length;
    return start;
  });
  const lines: Lines = (line) => {
    const at = starts.findLastIndex((start) => start < line);
    return at < 0 ? undefined : lineIn(at, line - starts[at]!);
  };
  const factories = (await current.run.evaluate(`[${functions.join(",\n")}]`, lines)) as (Factory | undefined)[];
  into.forEach((compiled, at) => Object.assign(compiled, { pending: undefined, factory: factories[at] }));
}
