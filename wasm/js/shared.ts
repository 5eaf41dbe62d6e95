// A page, or a process, loads each wasm once.
import { type Linker, startLinker } from "./linker.js";
import type { WasmSource } from "./load.js";
import { wholeWasm } from "./locate.js";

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
  const wasm = given ?? wholeWasm();
  let loading = linkers.get(wasm);
  if (!loading) {
    linkers.set(wasm, (loading = startLinker(wasm)));
    loading.catch(() => linkers.set(wasm, undefined));
  }
  return loading;
}

export const hasLinker = (wasm: WasmSource) => !!linkers.get(wasm);
