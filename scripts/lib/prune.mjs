// Cuts from the wasm the passes of oxc_transformer that Vivarium never turns on.
//
// oxc chooses its passes at run time, so the linker keeps them all: a seventh of the download. Here their
// bodies become traps, and wasm-opt then drops whatever only they called. If one is ever reached, the
// transform reports an internal error; e2e/transform/typescript.test.mjs would show it on a release build.

/** Each is called only behind its option. Ropes serve only JSX's line numbers. */
const UNUSED = [
  /^<?oxc_transformer::es20(1\d|2[0-2])::[a-z_]+::/,
  /^<?oxc_transformer::jsx::(?!options|comments)[a-z_]+::/,
  /^<?oxc_transformer::(decorator::legacy|plugins::(styled_components|tagged_template_transform))::/,
  /^(ropey|oxc_data_structures::rope)::/,
];

/** A pass is built, and dropped, even when it is off. */
const ALWAYS_RUNS = /::(new|default|drop|parse\w*)::h[0-9a-f]+$/;

/** The compiler gives small functions with the same code one body, under the name of any of them. */
const MIN_BYTES = 100;

const CUSTOM_SECTION = 0;
const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;
const NOP = 0x01;

/**
 * Changes `wasm` in place. It must still have its names.
 * @param {Buffer} wasm
 */
export function prune(wasm) {
  const { bodies, names } = readFunctions(wasm);
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
  const unused = bodies.filter((body, index) => {
    const name = names.get(index + imported.length) ?? "";
    return body.length >= MIN_BYTES && UNUSED.some((pattern) => pattern.test(name)) && !ALWAYS_RUNS.test(name);
  });
  if (!unused.length)
    throw new Error("The wasm has no function of oxc_transformer's by name. Has the mangling changed?");
  // No locals, `unreachable`, and the body's own `end`.
  for (const body of unused) body.fill(NOP, 0, body.length - 1).set([0, 0]);
}

/** @param {Buffer} wasm */
function readFunctions(wasm) {
  let at = 8;
  const number = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (wasm[at] & 127) * scale;
      if (wasm[at++] < 128) return value;
    }
  };
  const bytes = () => {
    const length = number();
    return wasm.subarray(at, (at += length));
  };
  /** @type {(end: number, read: (id: number, end: number) => void) => void} */
  const sections = (end, read) => {
    while (at < end) {
      const id = wasm[at++];
      const next = number() + at;
      read(id, next);
      at = next;
    }
  };
  /** @type {Buffer[]} */
  const bodies = [];
  /** @type {Map<number, string>} */
  const names = new Map();
  sections(wasm.length, (id, end) => {
    if (id === CODE_SECTION) for (let left = number(); left > 0; left--) bodies.push(bytes());
    if (id !== CUSTOM_SECTION || bytes().toString() !== "name") return;
    sections(end, (kind) => {
      if (kind === FUNCTION_NAMES) for (let left = number(); left > 0; left--) names.set(number(), bytes().toString());
    });
  });
  return { bodies, names };
}
