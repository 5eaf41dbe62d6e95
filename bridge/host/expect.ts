/** Refuses bad input from the host's own code. */
export function expect(condition: unknown, message: string): asserts condition {
  if (!condition) throw new TypeError(message);
}

/**
 * Refuses anything but an object whose keys are all in `shape`, each undefined or of the `typeof` given there.
 * An empty string stands for any type.
 */
export function expectShape(value: unknown, what: string, shape: Record<string, string>): void {
  expect(value && typeof value === "object" && !Array.isArray(value), `${what} must be an object.`);
  for (const [key, given] of Object.entries(value)) {
    expect(Object.hasOwn(shape, key), `Unknown key "${key}" in ${what}. Known: ${Object.keys(shape).join(", ")}.`);
    const type = shape[key];
    expect(!type || given === undefined || typeof given === type, `"${key}" in ${what} must be of type ${type}.`);
  }
}

/** False for a dotted name with an empty part, or with one that reaches into the prototype chain. */
export function isFunctionName(name: unknown): name is string {
  return typeof name === "string" && !/(^|\.)(__proto__|constructor|prototype|)(\.|$)/.test(name);
}

export function expectName(name: unknown): asserts name is string {
  expect(
    isFunctionName(name),
    `"${String(name)}" cannot be a name: no part may be empty, __proto__, constructor or prototype.`,
  );
}
