// Draws a source while it arrives.
import type { Program, Source } from "../../../../wasm/js/index.js";
import { notify, unlessAborted } from "../../tasks.js";
import type { Build, Compiled } from "../compiler/build.js";
import { nextTask, sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import { expectWhole } from "../render/fragment.js";
import type { RenderOptions, RenderResult, StreamOptions } from "../types.js";
import type { Gatherer } from "./chunks.js";

/** After each draw, the stream rests this many times as long as the draw took. */
export const REST_RATIO = 2;
const FRAME_MS = 16;
/** With nothing to draw, the text is read only for its imports. */
const KEPT_SCREEN_MS = 250;

/** What a stream needs of render/pipeline.ts. */
interface Pipeline {
  compile(program: Program, signal: AbortSignal): Promise<Compiled>;
  prefetch(build: Build): void;
  commit(compiled: Compiled, manner: object, signal: AbortSignal): Promise<{ fault?: unknown; commit: number }>;
  show(compiled: Compiled, manner: RenderOptions, signal: AbortSignal, since: number): Promise<RenderResult>;
}

/** Rejects without taking back what it drew: the caller rewinds. */
export async function drawStream(
  parts: Parts,
  pipeline: Pipeline,
  input: Gatherer,
  options: StreamOptions,
  signal: AbortSignal,
): Promise<RenderResult> {
  const started = performance.now();
  const { compiler, revisions, settings } = parts;
  const { files, filename, onProgress } = options;
  const entry = filename ?? (settings.profiles.scripts || !settings.profiles.pages ? "App.tsx" : "index.html");
  const sourceOf = (text: string): Source => (files ? { files: { ...files, [entry]: text }, entry } : text);
  const compile = (text: string, partial?: boolean) =>
    pipeline.compile({ source: sourceOf(text), filename: files ? undefined : filename, partial }, signal);
  const isKept = options.keepScreen && !!revisions.current;
  const progress = { received: 0, shown: 0, paints: 0 };
  let seen = "";
  let tried: string | undefined;

  await unlessAborted(compiler.start(), signal);
  for (;;) {
    await unlessAborted(input.changedFrom(seen), signal);
    // Whatever else is ready arrives first, and a text that is whole by then needs no draft.
    await nextTask();
    if (input.isDone) break;
    seen = input.text;
    progress.received = seen.length;

    const began = performance.now();
    const compiled = await compile(seen, true);
    const { result } = compiled.build;
    const code = result.linked?.modules[0]?.code;
    let cost = performance.now() - began;
    if (isKept || !result.ok || !code) {
      pipeline.prefetch(compiled.build);
    } else if (code !== tried) {
      tried = code;
      const drawn = await pipeline.commit(compiled, {}, signal).catch(() => undefined);
      // Waiting for a download is no load on the page, and a first draw includes the libraries' start.
      cost += Math.min(drawn?.commit ?? 0, 150);
      if (drawn && !drawn.fault) Object.assign(progress, { shown: seen.length, paints: progress.paints + 1 });
    }
    signal.throwIfAborted();
    void notify(onProgress, { ...progress });
    const rest = Math.max(isKept ? KEPT_SCREEN_MS : FRAME_MS, cost * REST_RATIO);
    await unlessAborted(Promise.race([sleep(rest), input.done]), signal);
  }

  await input.done;
  const { text } = input;
  await unlessAborted(expectWhole(parts, sourceOf(text)), signal);
  const rendered = await pipeline.show(
    await compile(text),
    { fresh: options.fresh, path: options.path },
    signal,
    started,
  );
  void notify(onProgress, { received: text.length, shown: text.length, paints: progress.paints + 1 });
  return rendered;
}
