import { createTransformer } from "../../../wasm/js/index.js";
import { expectShape } from "../expect.js";
import type { SandboxOptions } from "./types.js";

/** The smallest module there is. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

/** Touches each stage that a first source would otherwise find cold. */
const SAMPLE = `import { useState } from "react";
export default function App({ items }: { items: string[] }) {
  const [open, setOpen] = useState<boolean>(false);
  return <ul className={\`a \${open ? "b" : ""}\`} onClick={() => setOpen(!open)}>{items.map((item) => <li key={item}>- {item}</li>)}</ul>;
}`;

/**
 * Downloads and compiles what a first render needs, once for the page. Call it when the prompt is sent.
 * Give it the `profile` and the `wasm` that the sandbox will have.
 */
export async function preload(options: Pick<SandboxOptions, "profile" | "wasm"> = {}): Promise<void> {
  expectShape(options, "the options of preload", { profile: "object", wasm: "" });
  const { profile, wasm } = options;
  const [transformer] = await Promise.all([createTransformer({ wasm }), profile?.libraries?.boot()]);
  if (!profile?.libraries) return;
  transformer.link(SAMPLE, { profile });
  transformer.matchRevisions({ source: SAMPLE }, { source: SAMPLE.replace("- ", "<b />") });
}

/** Finds out, with no download, whether the page's policy lets wasm be compiled. */
export async function expectWasmAllowed(wasm: SandboxOptions["wasm"]): Promise<void> {
  if (wasm instanceof WebAssembly.Module) return;
  try {
    await WebAssembly.instantiate(new Uint8Array(EMPTY_MODULE));
  } catch (cause) {
    throw new Error("The page's CSP blocks the transformer's wasm. Add 'wasm-unsafe-eval' to script-src.", { cause });
  }
}
