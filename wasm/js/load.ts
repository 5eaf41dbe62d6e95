// Fetches and compiles the wasm, and says what is wrong when that fails.

/** Where the wasm is, or the wasm itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

const ADVICE = "Serve the package's dist/viv.wasm there, or say where it is with the `wasm` option.";

export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw new Error("Vivarium needs WebAssembly, which is turned off here.");
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compileFrom(String(source));
  if (typeof Response !== "undefined" && source instanceof Response) return compileResponse(source, source.url);
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return compileBytes(source, "The `wasm` option");
  throw new TypeError("`wasm` must be a URL, a Response, the bytes, or a WebAssembly.Module.");
}

async function compileFrom(url: string): Promise<WebAssembly.Module> {
  // No import of node:fs, which a bundler for the browser would try to resolve.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  let found: Response | Uint8Array<ArrayBuffer>;
  try {
    if (fs && !/^(https?|data|blob):/.test(url)) {
      found = (await fs.promises.readFile(url.startsWith("file:") ? new URL(url) : url)) as Uint8Array<ArrayBuffer>;
    } else found = await fetch(url);
  } catch (cause) {
    const policy = fs ? "" : " A page's Content-Security-Policy must allow that address in `connect-src`.";
    throw new Error(`Vivarium could not load ${url} (${messageOf(cause)}). ${ADVICE}${policy}`, { cause });
  }
  return ArrayBuffer.isView(found) ? compileBytes(found, url) : compileResponse(found, url);
}

async function compileResponse(response: Response, url: string): Promise<WebAssembly.Module> {
  const name = url || "The `wasm` response";
  if (!response.ok) throw new Error(`Vivarium could not load ${name}: the answer was ${response.status}. ${ADVICE}`);
  const type = response.headers.get("content-type") ?? "no MIME type";
  if (type === "application/wasm" && WebAssembly.compileStreaming) {
    return WebAssembly.compileStreaming(response).catch((cause) => refuse(cause, name));
  }
  const module = await compileBytes(await response.arrayBuffer(), `${name}, served as ${type},`);
  // The bytes are right, so only the speed of a streaming compile is lost.
  if (url) console.warn(`Vivarium: ${url} is served as ${type}. With the MIME type application/wasm it loads faster.`);
  return module;
}

function compileBytes(bytes: BufferSource, name: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(bytes).catch((cause) => refuse(cause, name));
}

async function refuse(cause: unknown, name: string): Promise<never> {
  await expectAllowed();
  const problem = `is not a WebAssembly module of the type application/wasm (${messageOf(cause)})`;
  throw new Error(`${name} ${problem}. ${ADVICE}`, { cause });
}

/** Engines word a policy's refusal differently, but each also refuses the empty module. */
export async function expectAllowed(): Promise<void> {
  await WebAssembly.instantiate(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0])).catch(blocked);
}

/** WebKit lets a page compile what its policy will not let it run. */
export function blocked(cause: unknown): never {
  const advice = "Add 'wasm-unsafe-eval' to its `script-src`.";
  throw new Error(`The page's Content-Security-Policy blocks WebAssembly. ${advice}`, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
