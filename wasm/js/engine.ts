// One instance of the wasm, which is replaced when it traps. wasm/src/lib.rs has the other side.
import { VERSION } from "./generated.js";
import { blocked, messageOf } from "./load.js";

/** A wasm's memory never shrinks, so an instance that a huge source has swollen is let go. */
const MAX_KEPT_MEMORY = 256 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  viv_input(size: number): number;
  viv_call(name: number, json: number, text: number): number;
  viv_panic(): number;
}

/** The wasm stopped in the middle of a call. The next call gets a new instance. */
export class Trap extends Error {
  override name = "Trap";
}

/** `first/viv.wasm` has trapped, as it does at whatever it lacks. The whole wasm is to be asked. */
export class NeedsWhole extends Error {
  override name = "NeedsWhole";
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Engine {
  /** Changes when the instance does, and with it all that was stored there is gone. */
  generation = 0;
  readonly #module: WebAssembly.Module;
  readonly #imports: WebAssembly.Imports;
  #exports: Exports | undefined;
  #isWhole = true;

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const engine = new Engine(module);
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === "viv_call"))
      throw mismatch("is not Vivarium's");
    const instance = await WebAssembly.instantiate(module, engine.#imports).catch((cause) => {
      if (cause instanceof WebAssembly.CompileError || cause instanceof EvalError) blocked(cause);
      throw new Error(`Vivarium's wasm could not start (${messageOf(cause)}).`, { cause });
    });
    engine.#exports = instance.exports as unknown as Exports;
    const version = engine.call<string>("version", null);
    if (version !== VERSION) throw mismatch(`is of version ${version}`);
    engine.#isWhole = engine.call<boolean>("isWhole", null);
    return engine;
  }

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
    // A dependency of oxc's brings imports that no call reaches, and only a release build is rid of them.
    this.#imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (this.#imports[from] ??= {})[name] = () => {
        throw new Error(`${name} was called`);
      };
    }
  }

  /** A call with JSON in and out. Throws a TypeError if the wasm refuses the input, or a Trap. */
  call<T>(name: string, input: unknown, text = ""): T {
    return JSON.parse(this.exchange(name, input, text)[0]!) as T;
  }

  /** Every text of the answer. The first is JSON. */
  exchange(name: string, input: unknown, text: string): string[] {
    const json = toJson(input);
    let wasm: Exports | undefined;
    let answer: { ok: boolean; texts: string[] };
    try {
      wasm = this.#exports ??= new WebAssembly.Instance(this.#module, this.#imports).exports as unknown as Exports;
      // A UTF-16 unit takes at most three bytes.
      const size = name.length + (json.length + text.length) * 3;
      let at = wasm.viv_input(size) >>> 0;
      const { buffer } = wasm.memory;
      const end = at + size;
      const write = (part: string) => {
        const { written } = encoder.encodeInto(part, new Uint8Array(buffer, at, end - at));
        at += written;
        return written;
      };
      answer = read(wasm, wasm.viv_call(write(name), write(json), write(text)));
    } catch (cause) {
      // No function is called first: after an overflow there may be no room for one.
      this.#exports = undefined;
      this.generation++;
      if (!this.#isWhole) throw new NeedsWhole("This needs the whole of the package's dist/viv.wasm.", { cause });
      throw new Trap(panicOf(wasm) || messageOf(cause), { cause });
    }
    if (wasm.memory.buffer.byteLength > MAX_KEPT_MEMORY) {
      this.#exports = undefined;
      this.generation++;
    }
    if (!answer.ok) throw new TypeError(answer.texts[0]!.replace(/ at line \d+ column \d+$/, ""));
    return answer.texts;
  }
}

function read(wasm: Exports, address: number): { ok: boolean; texts: string[] } {
  const { buffer } = wasm.memory;
  const table = new Uint32Array(buffer, address >>> 0);
  const texts: string[] = [];
  for (let at = 2; texts.length < table[1]!; at += 2) {
    texts.push(table[at + 1] ? decoder.decode(new Uint8Array(buffer, table[at], table[at + 1])) : "");
  }
  return { ok: table[0] === 1, texts };
}

function panicOf(wasm: Exports | undefined): string | undefined {
  try {
    return wasm && read(wasm, wasm.viv_panic()).texts[0];
  } catch {
    // After a stack overflow not even this call has room.
    return undefined;
  }
}

/** JSON.stringify escapes only those surrogates that lack a partner, and Rust has no such strings. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes("\\ud") ? json.replace(/\\(?:\\|(ud[89a-f]..))/g, (all, lone) => (lone ? "\ufffd" : all)) : json;
}

function mismatch(what: string): Error {
  const advice = "Serve the viv.wasm that came with this package; a cache may hold an older one.";
  const versions = `it ${what}, and the loader is of version ${VERSION}`;
  return new Error(`The wasm does not match its loader: ${versions}. ${advice}`);
}
