// One running wasm. The transformer of index.ts and a sandbox's graph both build on it.
import type { SourceInput } from "./bytes.js";
import { Engine } from "./engine.js";
import type { RevisionMatch } from "./generated.js";
import { compile, type WasmSource } from "./load.js";
import { Runner } from "./run.js";
import type { Linkable, LinkOptions, Program } from "./types.js";

export interface Linker {
  engine: Engine;
  runner: Runner;
  /** How many sources it has linked. */
  links: number;
  link(source: SourceInput, options: LinkOptions): Linkable;
  match(old: Program, next: Program): RevisionMatch;
}

export async function startLinker(wasm: WasmSource): Promise<Linker> {
  const engine = await Engine.start(await compile(wasm));
  const runner = new Runner(engine);
  const linker: Linker = {
    engine,
    runner,
    links: 0,
    link(source, options) {
      linker.links++;
      return runner.run("link", source, options) as Linkable;
    },
    match: (old, next) => engine.call("matchRevisions", [old, next]),
  };
  return linker;
}
