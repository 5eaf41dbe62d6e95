import { expect } from "../expect.js";

/** Which names need approval. */
export type Marks =
  boolean | readonly string[] | ReadonlySet<string> | Readonly<Record<string, boolean>> | ((name: string) => boolean);

/** Anything that is not a clear no is a mark, a promise included. What cannot be read is refused. */
export function readMarks(marks: Marks, names: readonly string[]): (name: string) => boolean {
  if (typeof marks === "boolean") return () => marks;
  if (typeof marks === "function") return (name) => Boolean(marks(name));
  const table = tableOf(marks);
  // A misspelt name would leave the real one unguarded.
  for (const name of table.keys()) expect(names.includes(name), `approval lists the unknown function "${name}".`);
  return (name) => Boolean(table.get(name));
}

function tableOf(marks: object): Map<string, unknown> {
  if (marks instanceof Map) return marks;
  if (Array.isArray(marks) || marks instanceof Set) return new Map(Array.from(marks, (name) => [name, true]));
  // A promise or a RegExp has no keys, and would mark nothing.
  expect(
    /^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(marks)),
    "approval must be a boolean, a list of names, a table or a function.",
  );
  return new Map(Object.entries(marks));
}
