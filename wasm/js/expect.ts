// The one check of options, for every entry point. A wrong call is the caller's mistake, and throws a TypeError.

export function expect(condition: unknown, message: string): asserts condition {
  if (!condition) throw new TypeError(message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Map);
}

const isString = (value: unknown) => typeof value === "string";

/** What an option may be, in words and as a test. The empty name stands for anything. */
const KINDS = {
  "": ["anything", () => true],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number", (value) => typeof value === "number"],
  positive: ["a number that is more than 0", (value) => typeof value === "number" && value > 0],
  string: ["a string", isString],
  name: ["a string that is not empty", (value) => isString(value) && value !== ""],
  list: ["an array of strings", (value) => Array.isArray(value) && value.every(isString)],
  function: ["a function", (value) => typeof value === "function"],
  record: ["an object", isRecord],
  /** Null and arrays too. */
  object: ["an object", (value) => typeof value === "object"],
} satisfies Record<string, [wanted: string, test: (value: unknown) => boolean]>;

export type Shape = Record<string, keyof typeof KINDS>;

/** Refuses anything but an object whose keys are all in `shape`, each undefined or of the kind given there. */
export function expectShape(value: unknown, what: string, shape: Shape): void {
  expect(isRecord(value), `${what} must be an object.`);
  for (const [key, given] of Object.entries(value)) {
    expect(Object.hasOwn(shape, key), `Unknown key "${key}" in ${what}. Known: ${Object.keys(shape).join(", ")}.`);
    const [wanted, test] = KINDS[shape[key]!];
    expect(given === undefined || test(given), `In ${what}, "${key}" must be ${wanted}.`);
  }
}
