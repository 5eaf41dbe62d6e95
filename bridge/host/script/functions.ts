import { expect, expectName, expectShape } from "../expect.js";
import { type Callable, findGranted, type Grants, type HandlerContext } from "../policy.js";
import { expectRules } from "../rules.js";
import type { StandardSchema } from "../schema.js";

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
  /** Any Standard Schema. Approval and `call` get its output. */
  input?: StandardSchema | undefined;
}

/** With `positional`, the input is the list of arguments, `call` gets them one by one, and its context is `this`. */
export type FunctionEntry =
  | (EntryRules & { call: Signatures["plain"]; positional?: false | undefined })
  | (EntryRules & { call: Signatures["positional"]; positional: true });

export type Functions = Readonly<Record<string, FunctionEntry>>;
export type FunctionDefinitions = Readonly<Record<string, Signatures["plain"] | FunctionEntry>>;

/** Functions by dotted name, or a `CapabilityRegistry`. */
export type FunctionSource = FunctionDefinitions | Grants;

/** Which names need approval. */
export type Marks = boolean | readonly string[] | Readonly<Record<string, boolean>> | ((name: string) => boolean);

export interface FromObjectOptions {
  /** Dotted paths to methods. Nothing else is exposed. */
  names: readonly string[];
  approval?: Marks;
  descriptions?: Readonly<Record<string, string>>;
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
    const shape = { call: "", approval: "", positional: "boolean", description: "string", input: "" };
    expectName(name);
    expectShape(entry, `the function "${name}"`, shape);
    expect(typeof entry.call === "function", `"${name}" needs a function as its call.`);
    expectRules(entry, name);
    return [name, { ...entry }];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** Exposes the listed methods of an existing object, such as an API client. They keep their arguments and `this`. */
export function fromObject(object: object, options: FromObjectOptions): Functions {
  expectShape(options, "fromObject's options", { names: "", approval: "", descriptions: "object", extra: "object" });
  const { names, approval = false, descriptions = {}, extra = {} } = options;
  expect(Array.isArray(names), "fromObject needs names: the paths to expose.");
  const isMarked = readMarks(approval, names);
  for (const name of Object.keys(descriptions)) expect(names.includes(name), `"${name}" is described, but not listed.`);

  const entries = names.map((name: string): [string, FunctionEntry] => {
    expectName(name);
    expect(!Object.hasOwn(extra, name), `"${name}" is in both names and extra.`);
    const path = name.split(".");
    const key = path.pop()!;
    const owner = () => path.reduce((parent, step) => parent?.[step], object as Tree | undefined);
    expect(typeof owner()?.[key] === "function", `"${name}" is not a method of the object.`);
    const entry: FunctionEntry = {
      call: (...args: unknown[]) => Reflect.apply(owner()![key] as unknown as () => unknown, owner(), args),
      positional: true,
      approval: isMarked(name),
      description: Object.hasOwn(descriptions, name) ? descriptions[name] : undefined,
    };
    return [name, entry];
  });
  return defineFunctions({ ...Object.fromEntries(entries), ...extra });
}

export function readMarks(marks: Marks, names: readonly string[]): (name: string) => boolean {
  if (typeof marks === "boolean") return () => marks;
  if (typeof marks === "function") return (name) => Boolean(marks(name));
  expect(marks && typeof marks === "object", "approval must be a boolean, a list of names, a table or a function.");
  const table = new Map(Array.isArray(marks) ? marks.map((name) => [name, true]) : Object.entries(marks));
  // A misspelt name would leave the real one unguarded.
  for (const name of table.keys()) expect(names.includes(name), `approval lists the unknown function "${name}".`);
  return (name) => Boolean(table.get(name));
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
    table.set(name, entry.positional ? { ...entry, call: spread } : entry);
  }
  return { names: () => [...table.keys()].sort(), find: (name) => table.get(name) };
}

/** A registry inherits its methods, whereas a table might have a function of that name. */
function isRegistry(source: FunctionSource): source is Grants {
  return typeof source?.getHandler === "function" && !Object.hasOwn(source, "getHandler");
}
