// The part of the transformer that a render needs. A sandbox starts with this alone, and index.ts builds on it.
import { Engine } from "./engine.js";
import type { RevisionMatch, Source } from "./generated.js";
import type { Program } from "./identity.js";
import { compile, defaultWasm, type WasmSource } from "./load.js";
import { Runner } from "./run.js";
import type { Linkable, LinkOptions } from "./types.js";

export interface Linker {
  engine: Engine;
  runner: Runner;
  /** How many sources it has linked. */
  links: number;
  link(source: Source, options: LinkOptions): Linkable;
  match(old: Program, next: Program): RevisionMatch;
}

const byUrl = new Map<string, Promise<Linker>>();
const byObject = new WeakMap<object, Promise<Linker>>();

/** Loads the wasm, once for each place that it comes from. A load that failed is tried again. */
export async function loadLinker(given: WasmSource | undefined): Promise<Linker> {
  const wasm = given ?? defaultWasm();
  if (typeof wasm === "object" && !(wasm instanceof URL)) return once(byObject, wasm, wasm);
  return once(byUrl, String(wasm), wasm);
}

function once<Key>(
  cache: Pick<Map<Key, Promise<Linker>>, "get" | "delete"> & { set(key: Key, value: Promise<Linker>): void },
  key: Key,
  wasm: WasmSource,
): Promise<Linker> {
  let loading = cache.get(key);
  if (!loading) {
    loading = compile(wasm).then(Engine.start).then(linkerOn);
    cache.set(key, loading);
    loading.catch(() => cache.delete(key));
  }
  return loading;
}

function linkerOn(engine: Engine): Linker {
  const runner = new Runner(engine);
  return {
    engine,
    runner,
    links: 0,
    link(source, options) {
      this.links++;
      return runner.run("link", source, options) as Linkable;
    },
    match: (old, next) =>
      typeof old.source === "string" && typeof next.source === "string" && !old.source.includes("\0")
        ? engine.call(
            "matchTexts",
            [old, next].map((it) => [it.filename, it.partial]),
            `${old.source}\0${next.source}`,
          )
        : engine.call("matchRevisions", [old, next]),
  };
}
