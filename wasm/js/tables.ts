// The long parts of a result stay text until they are first read. Most never are.
import type { Site } from "./generated.js";

const PENDING = Symbol();

type Holder = { [PENDING]: Record<string, unknown> };

/** One pair of accessors serves each name, so that engines give all results one shape. */
const accessors: Record<string, PropertyDescriptor> = {};

/** Gives `object` an enumerable property whose value is made when it is first read. */
export function defineLazily<T extends object, Name extends string, Value>(object: T, name: Name, make: () => Value) {
  // Writable, or a proxy around the result (as Vue makes) could not wrap it.
  if (!(PENDING in object)) Object.defineProperty(object, PENDING, { value: {}, writable: true });
  (object as Holder)[PENDING][name] = make;
  accessors[name] ??= {
    get(this: Holder) {
      const value = this[PENDING][name];
      return typeof value === "function" ? (this[PENDING][name] = value()) : value;
    },
    set(this: Holder, value: unknown) {
      this[PENDING][name] = value;
    },
    enumerable: true,
    configurable: true,
  };
  return Object.defineProperty(object, name, accessors[name]) as T & Record<Name, Value>;
}

/** Reads the table that transform/src/tables.rs writes. The table of one file does not know its `fileNumber`. */
export function readSites(table: string, fileNumber = 0): Site[] {
  const sites: Site[] = [];
  let at = 0;
  const word = () => table.slice(at, (at = table.indexOf(" ", at) + 1) - 1);
  const number = () => {
    let value = 0;
    for (let code; (code = table.charCodeAt(at++)) > 47;) value = value * 10 + code - 48;
    return value;
  };
  const position = () => ({ line: number(), column: number(), offset: number() });
  while (at < table.length) {
    const site = { id: word(), tag: word(), component: word() || null, range: { start: position(), end: position() } };
    const file = number() || fileNumber;
    sites.push(file ? { ...site, file } : site);
  }
  return sites;
}
