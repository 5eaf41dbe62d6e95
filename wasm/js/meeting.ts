// Only the HTML profile's wasm reads pages. A transformer is synchronous, so it must have that wasm before it is handed
// the profile. But neither a transformer nor the profile needs it alone, so whichever of them comes second loads it.
// They are bundled apart, and so meet on the global object.
import { VERSION } from "./generated.js";
import type { WasmSource } from "./load.js";

interface Meeting {
  /** The profile brings this. */
  wasm?: WasmSource;
  /** The transformer brings this. */
  load?(wasm: WasmSource): Promise<void>;
}

export async function meet(part: Meeting): Promise<void> {
  const place = globalThis as Record<symbol, Meeting | undefined>;
  const { wasm, load } = Object.assign((place[Symbol.for(`vivarium-oxc@${VERSION}`)] ??= {}), part);
  if (wasm) await load?.(wasm);
}
