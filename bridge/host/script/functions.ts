import { findUncloneable } from "../../protocol/cloneable.js";
import { expect, expectName, expectShape } from "../expect.js";
import { type Callable, findGranted, type Grants, type HandlerContext, refuse } from "../policy.js";
import { copyRules, expectRules } from "../rules.js";
import { isSchema, type StandardSchema } from "../schema.js";
import { type Marks, readMarks } from "./marks.js";

// Declared as methods, whose parameters TypeScript compares loosely, so that a host can give its input any type.
interface Signatures {
  plain(input: unknown, context: HandlerContext): unknown;
  positional(this: HandlerContext, ...args: unknown[]): unknown;
  approval(input: unknown): boolean | Promise<boolean>;
}

interface EntryRules {
  /** Whether a call needs a person's approval: always, or depending on its validated input. */
  approval?: boolean | Signatures["approval"] | undefined;
  description?: string | undefined;
  /** Any Standard Schema: approval and `call` get its output. A JSON Schema checks nothing, and is for `describe`. */
  input?: StandardSchema | Readonly<Record<string, unknown>> | undefined;
}

/** With `positional`, the input is the list of arguments, `call` gets them one by one, and its context is `this`. */
export type FunctionEntry =
  | (EntryRules & { call: Signatures["plain"]; positional?: false | undefined })
  | (EntryRules & { call: Signatures["positional"]; positional: true });

export type Functions = Readonly<Record<string, FunctionEntry>>;
export type FunctionImpl = Signatures["plain"];
export type FunctionDefinitions = Readonly<Record<string, FunctionImpl | FunctionEntry>>;

/** Functions by dotted name, or a `CapabilityRegistry`. */
export type FunctionSource = FunctionDefinitions | Grants;

export interface FromObjectOptions {
  /** Dotted paths to methods, looked up at each call. Nothing else is exposed. */
  names: readonly string[];
  approval?: Marks;
  descriptions?: Readonly<Record<string, string>> | ((name: string) => string | undefined);
  /** More functions, as for `defineFunctions`. */
  extra?: FunctionDefinitions;
}

/** Checks a table of functions, and returns it with every entry in its long form. */
export function defineFunctions(definitions: FunctionDefinitions): Functions {
  expect(
    definitions && [Object.prototype, null].includes(Object.getPrototypeOf(definitions)),
    "functions must be a plain object, with no key __proto__. For an instance of a class, use fromObject.",
  );
  const entries = Object.entries(definitions).map(([name, given]) => {
    const entry = typeof given === "function" ? { call: given } : given;
    const shape = { call: "", approval: "", positional: "boolean", description: "string", input: "" } as const;
    expectName(name);
    expectShape(entry, `the function "${name}"`, shape);
    expect(typeof entry.call === "function", `"${name}" needs a function as its call.`);
    expectRules({ approval: entry.approval, input: asStandard(entry.input) }, name);
    return [name, copyRules(entry)];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** Exposes the listed methods of an existing object, such as an API client. They keep their arguments and `this`. */
export function fromObject(object: object, options: FromObjectOptions): Functions {
  expectShape(options, "fromObject's options", { names: "", approval: "", descriptions: "", extra: "object" });
  const { names, approval: marks = false, descriptions = {}, extra = {} } = options;
  expect(Array.isArray(names), "fromObject needs names: the paths to expose.");
  const isMarked = readMarks(marks, names);
  expect(Object(object) === object, "fromObject takes an object first.");
  const descriptionOf = readDescriptions(descriptions, names);

  const entries = names.map((name: string): [string, FunctionEntry] => {
    expectName(name);
    expect(!Object.hasOwn(extra, name), `"${name}" is in both names and extra.`);
    const path = name.split(".");
    const key = path.pop()!;
    const findOwner = () => path.reduce((parent, step) => parent?.[step], object as Tree | undefined);
    const approval = isMarked(name);
    if (approval) warnIfMisspelt(name, findOwner, key);
    const call = (...args: unknown[]) => {
      const owner = findOwner();
      const method: unknown = owner?.[key];
      if (typeof method !== "function") refuse("UnknownFunction", `"${name}" is not a method of the object.`);
      return Reflect.apply(method, owner, args);
    };
    return [name, { call, positional: true, approval, description: descriptionOf(name) }];
  });
  return defineFunctions({ ...Object.fromEntries(entries), ...extra });
}

/** A misspelt name could leave the real one unguarded. It cannot be refused, since a method may be added later. */
function warnIfMisspelt(name: string, findOwner: () => Tree | undefined, key: string): void {
  try {
    if (typeof findOwner()?.[key] === "function") return;
  } catch {
    // A getter may throw until its object is ready.
    return;
  }
  console.warn(`"${name}" is marked for approval, but is not yet a method of the object. Check its spelling.`);
}

function readDescriptions(given: NonNullable<FromObjectOptions["descriptions"]>, names: readonly string[]) {
  if (typeof given === "function") return (name: string) => given(name) ?? undefined;
  expect(given && typeof given === "object", "descriptions must be a table by name, or a function of the name.");
  for (const name of Object.keys(given)) expect(names.includes(name), `"${name}" is described, but not listed.`);
  return (name: string) => (Object.hasOwn(given, name) ? given[name] : undefined);
}

/**
 * A JSON Schema as a Standard Schema that lets everything through. Only plain data counts as one: a validator of
 * another kind, or a bare Zod shape, is left to be refused, since its host expects it to check.
 */
function asStandard(input: FunctionEntry["input"]): StandardSchema | undefined {
  const isObject = typeof input === "object" && input && !Array.isArray(input);
  if (!isObject || isSchema(input) || findUncloneable(input, "", { exact: true })) return input as StandardSchema;
  const jsonSchema = { input: () => input as Record<string, unknown> };
  return { "~standard": { version: 1, vendor: "vivarium", validate: (value) => ({ value }), jsonSchema } };
}

interface Tree {
  [key: string]: Tree | undefined;
}

export type Listed = Callable & { description?: string | undefined; positional?: boolean | undefined };

/** Functions or a registry, as a run sees them. */
export interface FunctionTable {
  /** Sorted. */
  names(): string[];
  find(name: string): Listed | undefined;
}

export function toTable(source: FunctionSource = {}): FunctionTable {
  if (isRegistry(source)) {
    return {
      names: () =>
        source
          .list()
          .map(({ name }) => name)
          .sort(),
      find: (name) => findGranted(source, name),
    };
  }
  const table = new Map<string, Listed>();
  for (const [name, entry] of Object.entries(defineFunctions(source))) {
    const spread: Callable["call"] = (args, context) => {
      expect(Array.isArray(args), `The input of ${name} must be a list of arguments.`);
      return Reflect.apply(entry.call, context, args);
    };
    table.set(name, { ...entry, input: asStandard(entry.input), call: entry.positional ? spread : entry.call });
  }
  return { names: () => [...table.keys()].sort(), find: (name) => table.get(name) };
}

/** A registry inherits its methods, whereas a table might have a function of that name. */
function isRegistry(source: FunctionSource): source is Grants {
  return typeof source?.getHandler === "function" && !Object.hasOwn(source, "getHandler");
}
