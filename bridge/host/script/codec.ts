// Writes whatever can cross the bridge as JSON, and reads it back, with cycles and shared objects intact.
// Strings, booleans, null and finite numbers stand for themselves. Anything else is `[index]` into a list of nodes.

type Ref = string | number | boolean | null | [index: number];
type Node = [kind: string, ...parts: Ref[]];

const VIEW = /^(((Big)?(Ui|I)nt\d+|Uint8Clamped|Float\d+)Array|DataView)$/;
const ERROR = /^(Eval|Range|Reference|Syntax|Type|URI|)Error$/;

/** The first node is `value`, which must be an object. */
export async function encode(value: object): Promise<Node[]> {
  const indexes = new Map<unknown, number>([[value, 0]]);
  const refer = (item: unknown): Ref => {
    if (item === null || typeof item === "string" || typeof item === "boolean") return item;
    if (Number.isFinite(item) && !Object.is(item, -0)) return item as number;
    if (!indexes.has(item)) indexes.set(item, indexes.size);
    return [indexes.get(item)!];
  };
  const nodes: Node[] = [];
  // A Map visits what is added while it is iterated.
  for (const item of indexes.keys()) {
    const [kind, parts] = await split(item);
    nodes.push([kind, ...parts.map(refer)]);
  }
  return nodes;
}

async function split(item: unknown): Promise<[kind: string, parts: unknown[]]> {
  // Zero is a node only when it is negative, and a Map's key loses that sign.
  if (typeof item !== "object") return [typeof item, [item === 0 ? "-0" : String(item)]];
  const kind = Object.prototype.toString.call(item).slice(8, -1);
  if (item instanceof Blob) {
    const { type, name, lastModified } = item as File;
    return [kind, [toBase64(await item.arrayBuffer()), type, ...(kind === "File" ? [name, lastModified] : [])]];
  }
  if (item instanceof ArrayBuffer) return [kind, [toBase64(item)]];
  if (ArrayBuffer.isView(item)) {
    return [kind, [item.buffer, item.byteOffset, (item as Uint8Array).length ?? item.byteLength]];
  }
  if (item instanceof Date) return [kind, [item.getTime()]];
  if (item instanceof RegExp) return [kind, [item.source, item.flags]];
  if (item instanceof Error) return ["Error", [item.name, item.message]];
  if (item instanceof Map) return [kind, [...item].flat()];
  if (item instanceof Set) return [kind, [...item]];
  const fields = Object.entries(item!).flat();
  if (!Array.isArray(item)) return ["Object", fields];
  const isDense = fields.length === item.length * 2 && Object.keys(item).at(-1) === String(item.length - 1);
  return isDense || !(fields.length + item.length) ? [kind, item] : ["SparseArray", ["length", item.length, ...fields]];
}

export function decode(nodes: Node[]): unknown {
  const made = new Map<number, unknown>();
  const read = (ref: Ref | undefined): unknown => {
    if (!Array.isArray(ref)) return ref;
    if (!made.has(ref[0])) made.set(ref[0], create(nodes[ref[0]]!, read));
    return made.get(ref[0]);
  };
  const root = read([0]);
  // Containers are made empty and filled here, so depth needs no recursion.
  for (const [index, item] of made) {
    const [kind, ...refs] = nodes[index]!;
    if (!/^(Object|(Sparse)?Array|Map|Set)$/.test(kind)) continue;
    const parts = refs.map(read);
    parts.forEach((part, at) => {
      if (kind === "Array") (item as unknown[]).push(part);
      else if (item instanceof Set) item.add(part);
      else if (at % 2) setField(item as object, parts[at - 1], part);
    });
  }
  return root;
}

function setField(owner: object, key: unknown, value: unknown): void {
  if (owner instanceof Map) owner.set(key, value);
  else if (Array.isArray(owner) && key === "length") owner.length = value as number;
  // An assignment to `__proto__` would set the prototype.
  else Object.defineProperty(owner, key as string, { value, writable: true, enumerable: true, configurable: true });
}

function create([kind, first, second, third, fourth]: Node, read: (ref: Ref | undefined) => unknown): unknown {
  const classes = globalThis as unknown as Record<string, new (...args: unknown[]) => unknown>;
  const text = first as string;
  if (VIEW.test(kind)) return new classes[kind]!(read(first), second, third);
  switch (kind) {
    case "undefined":
      return undefined;
    case "number":
      return Number(text);
    case "bigint":
      return BigInt(text);
    case "Object":
    case "Array":
    case "Map":
    case "Set":
      return new classes[kind]!();
    case "SparseArray":
      return [];
    case "Date":
      return new Date(read(first) as number);
    case "RegExp":
      return new RegExp(text, second as string);
    case "Error":
      return new classes[ERROR.test(text) ? text : "Error"]!(second);
    case "ArrayBuffer":
      return fromBase64(text).buffer;
    case "Blob":
      return new Blob([fromBase64(text)], { type: second as string });
    case "File":
      return new File([fromBase64(text)], third as string, { type: second as string, lastModified: fourth as number });
    default:
      throw new TypeError(`it holds a value of the unknown kind "${kind}"`);
  }
}

function toBase64(buffer: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
}
