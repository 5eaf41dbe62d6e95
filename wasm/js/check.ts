// A wrong call is the caller's mistake and throws. Only a wrong source is a result.
import type { Source } from "./generated.js";
import type { TransformProfile } from "./types.js";

type Expected = "string" | "boolean" | "object" | "any";

export function checkOptions(method: string, options: unknown, expected: Record<string, Expected>): void {
  if (!isRecord(options)) throw new TypeError(`The options of ${method} must be an object.`);
  for (const name in options) {
    if (!Object.hasOwn(expected, name)) {
      throw new TypeError(`${method} has no option "${name}". It has: ${Object.keys(expected).join(", ")}.`);
    }
    const [value, type] = [options[name], expected[name]];
    if (value !== undefined && type !== "any" && (typeof value !== type || value === null || value === "")) {
      const wanted = { string: "a string that is not empty", boolean: "true or false", object: "an object" };
      throw new TypeError(`The option "${name}" of ${method} must be ${wanted[type!]}.`);
    }
  }
}

export function checkSource(source: unknown): asserts source is Source {
  if (typeof source === "string") return;
  if (!isRecord(source) || !isRecord(source.files)) throw new TypeError("A source is a string, or { files, entry }.");
  checkOptions("a source", source, { files: "object", entry: "string" });
  checkTexts(source.files, "file");
}

export function checkProfile(profile: TransformProfile): void {
  if (typeof profile.name !== "string") {
    const advice = "then" in profile ? " This is a promise: await it first." : "";
    throw new TypeError(`A profile must have a name.${advice}`);
  }
  if (profile.transform !== undefined && typeof profile.transform !== "function") {
    throw new TypeError("A profile's transform must be a function.");
  }
  checkTexts(profile.modules ?? {}, "profile's module");
}

function checkTexts(texts: Record<string, unknown>, what: string): void {
  const wrong = Object.keys(texts).find((name) => typeof texts[name] !== "string");
  if (wrong !== undefined) throw new TypeError(`The text of the ${what} "${wrong}" must be a string.`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Map);
}
