// Refuses bad input from the host's own code.
import { expect } from "../../wasm/js/expect.js";

export { expect, expectShape, type Shape } from "../../wasm/js/expect.js";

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
