// Reads a wasm that was linked with `--emit-relocs`, as WebAssembly's tool conventions describe it: its functions and
// data by name, and which of them refer to which.

/**
 * @typedef {object} Piece A function's body or a datum.
 * @property {string} name A function's path.
 * @property {boolean} isCode
 * @property {number} start Its place in the file.
 * @property {number} end
 * @property {boolean} isExported
 * @property {Set<Piece>} uses
 */

const SECTION = { custom: 0, exports: 7, code: 10, data: 11 };
const SYMBOL = { function: 0, data: 1, section: 3 };
const SYMBOL_TABLE = 8;
const FUNCTION_NAMES = 1;
const FLAG = { undefined: 0x10, explicitName: 0x40 };
/** Kinds of relocation. That of a type names no symbol. */
const TYPE_INDEX = 6;
const WITH_ADDEND = [3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25];

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes, at = 0, end = bytes.length) {
    Object.assign(this, { bytes, start: at, at, end });
  }

  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (this.bytes[this.at] & 127) * scale;
      if (this.bytes[this.at++] < 128) return value;
    }
  }

  /** What follows its own length. */
  sized() {
    const length = this.number();
    return new Reader(this.bytes, this.at, (this.at += length));
  }

  name() {
    const { start, end } = this.sized();
    return this.bytes.toString("utf8", start, end);
  }

  /** @type {<T>(read: () => T) => T[]} */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  /** The rest, by id or else by name. */
  sections() {
    const found = new Map();
    while (this.at < this.end) {
      const [header, id, section] = [this.at, this.number(), this.sized()];
      found.set(id === SECTION.custom ? section.name() : id, Object.assign(section, { header }));
    }
    return found;
  }
}

/**
 * @param {Buffer} wasm
 * @returns {Piece[]}
 */
export function readSymbols(wasm) {
  const sections = new Reader(wasm, 8).sections();
  if (!sections.has("linking")) throw new Error("The wasm was linked without --emit-relocs.");
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
  const [code, data, exports] = [SECTION.code, SECTION.data, SECTION.exports].map((id) => sections.get(id));
  const piece = (isCode, { start, end }) => ({ name: "", isCode, start, end, isExported: false, uses: new Set() });
  const functions = [...imported.map(() => undefined), ...code.list(() => piece(true, code.sized()))];
  const segments = data.list(() => {
    // Its flags, and `i32.const`, an address and `end`.
    for (let left = 4; left > 0; left--) data.number();
    return data.sized().start;
  });
  for (const { kind, index } of ownExports(exports)) if (kind === SYMBOL.function) functions[index].isExported = true;

  const names = sections.get("name").sections().get(FUNCTION_NAMES);
  for (const [index, name] of names.list(() => [names.number(), names.name()]))
    if (functions[index]) functions[index].name = name.replaceAll("..", "::").replace(/^_\$LT\$/, "<");

  const linking = sections.get("linking");
  linking.number();
  const table = linking.sections().get(SYMBOL_TABLE);
  /** @type {(Piece | undefined)[]} */
  const symbols = table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    const isDefined = !(flags & FLAG.undefined);
    if (kind === SYMBOL.data) {
      table.name();
      if (!isDefined) return undefined;
      const start = segments[table.number()] + table.number();
      const end = start + table.number();
      // What starts as zeros is in no segment.
      return start < end ? piece(false, { start, end }) : undefined;
    }
    const index = table.number();
    if (kind !== SYMBOL.section && (isDefined || flags & FLAG.explicitName)) table.name();
    return kind === SYMBOL.function ? functions[index] : undefined;
  });

  const pieces = [...new Set([...functions, ...symbols])].filter(Boolean);
  /** @type {Map<number, Piece>} What each place in the file refers to. */
  const targets = new Map();
  for (const [name, { start }] of Object.entries({ "reloc.CODE": code, "reloc.DATA": data })) {
    const relocations = sections.get(name);
    relocations.number();
    relocations.list(() => {
      const [type, offset, index] = [relocations.number(), relocations.number(), relocations.number()];
      if (WITH_ADDEND.includes(type)) relocations.number();
      if (type !== TYPE_INDEX && symbols[index]) targets.set(start + offset, symbols[index]);
    });
  }
  for (const { start, end, uses } of pieces)
    for (let at = start; at < end; at++) if (targets.has(at)) uses.add(targets.get(at));
  return pieces;
}

/**
 * Without other crates' exports, and without the sections that `readSymbols` reads, which no other tool keeps up to date.
 * @param {Buffer} wasm
 */
export function withoutSymbols(wasm) {
  const sections = Array.from(new Reader(wasm, 8).sections(), ([name, section]) => {
    if (/^(linking$|reloc\.|__wasm_bindgen)/.test(name)) return [];
    if (name !== SECTION.exports) return [wasm.subarray(section.header, section.end)];
    const own = ownExports(section).map(({ bytes }) => bytes);
    // Both numbers fit in a byte.
    return [Buffer.from([name, Buffer.concat(own).length + 1, own.length]), ...own];
  });
  return Buffer.concat([wasm.subarray(0, 8), ...sections.flat()]);
}

/**
 * The rest are js-sys's, which oxc depends on for a clock that nothing here reads.
 * @param {Reader} section
 */
function ownExports(section) {
  const all = section.list(() => {
    const [start, name, kind, index] = [section.at, section.name(), section.number(), section.number()];
    return { name, kind, index, bytes: section.bytes.subarray(start, section.at) };
  });
  return all.filter(({ name }) => name === "memory" || name.startsWith("viv_"));
}
