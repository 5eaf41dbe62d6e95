// A page, or a process, loads each wasm once.
import { type Linker, startLinker } from "./linker.js";
import type { WasmSource } from "./load.js";

/** Something for each place that a wasm comes from. */
export class PerWasm<Value> {
  readonly #byUrl = new Map<string, Value>();
  readonly #byObject = new WeakMap<object, Value>();

  get(wasm: WasmSource): Value | undefined {
    return isUrl(wasm) ? this.#byUrl.get(String(wasm)) : this.#byObject.get(wasm);
  }

  set(wasm: WasmSource, value: Value): void {
    if (isUrl(wasm)) this.#byUrl.set(String(wasm), value);
    else this.#byObject.set(wasm, value);
  }
}

const isUrl = (wasm: WasmSource): wasm is string | URL => typeof wasm !== "object" || wasm instanceof URL;

const linkers = new PerWasm<Promise<Linker> | undefined>();

/** A load that failed is tried again. */
export async function loadLinker(given: WasmSource | undefined): Promise<Linker> {
  const wasm = given ?? defaultWasm();
  let loading = linkers.get(wasm);
  if (!loading) {
    linkers.set(wasm, (loading = startLinker(wasm)));
    loading.catch(() => linkers.set(wasm, undefined));
  }
  return loading;
}

export function defaultWasm(): string {
  // Bundlers look for this exact expression, and some answer with an object that is not a URL.
  const url = String(new URL("./viv.wasm", import.meta.url));
  // Before version 8, Vite's dev server moves a package's scripts and leaves its assets where they were.
  return installedCopy(url) ?? url.replace(/\/\.vite\/deps\/viv\.wasm$/, "/vivarium-oxc/dist/viv.wasm");
}

/** In code bundled for a server, as by Next.js, `url` leads to no file. The installed package still has it. */
function installedCopy(url: string): string | undefined {
  const node = globalThis.process;
  if (!node?.getBuiltinModule || /^(https?|data|blob):/.test(url)) return undefined;
  if (url.startsWith("file:") && node.getBuiltinModule("node:fs").existsSync(new URL(url))) return undefined;
  try {
    return node.getBuiltinModule("node:module").createRequire(`${node.cwd()}/`).resolve("vivarium-oxc/viv.wasm");
  } catch {
    return undefined;
  }
}
