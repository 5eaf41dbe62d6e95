import { expect, expectShape } from "../expect.js";
import type { StandardSchema } from "../schema.js";
import { type FunctionSource, type Listed, toTable } from "./functions.js";
import { type JsonSchema, jsonSchemaOf, type SchemaObject } from "./json-schema.js";

export interface DescribeOptions {
  /** As `scope.root`. */
  root?: string;
  /** `index`, the default, is one line a function. `ts` is a TypeScript declaration. */
  format?: "index" | "ts";
}

interface Branch {
  entry?: Listed | undefined;
  children: Map<string, Branch>;
}

/** The functions as text for a model's prompt. */
export function describe(functions: FunctionSource, options: DescribeOptions = {}): string {
  expectShape(options, "describe's options", { root: "string", format: "" });
  const { root = "sdk", format = "index" } = options;
  expect(format === "index" || format === "ts", `format must be "index" or "ts"; got ${format}.`);
  const table = toTable(functions);

  if (format === "index") {
    const line = (name: string) => {
      const entry = table.find(name)!;
      const path = name.split(".").map((key) => (isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`));
      const note = noteOn(entry);
      return `${root}${path.join("")}(${parametersOf(entry)})${note && ` - ${note}`}`;
    };
    return table.names().map(line).join("\n");
  }

  const tree: Branch = { children: new Map() };
  for (const name of table.names()) {
    let branch = tree;
    for (const key of name.split(".")) {
      if (!branch.children.has(key)) branch.children.set(key, { children: new Map() });
      branch = branch.children.get(key)!;
    }
    branch.entry = table.find(name);
  }
  return [`declare const ${root}: {`, ...membersOf(tree), "};"].join("\n");
}

function membersOf({ entry, children }: Branch): string[] {
  const signature = (name: string, listed: Listed) => {
    const note = noteOn(listed);
    return [
      ...(note ? [comment(note)] : []),
      `${name}(${parametersOf(listed)}): Promise<${typeOfSchema(listed.output, "output")}>;`,
    ];
  };
  const lines = entry ? signature("", entry) : [];
  for (const [key, child] of children) {
    // A bare `new(…)` would declare a constructor.
    const name = key === "new" ? '"new"' : keyOf(key);
    if (child.children.size) lines.push(`${name}: {`, ...membersOf(child), "};");
    else lines.push(...signature(name, child.entry!));
  }
  return lines.map((line) => `  ${line}`);
}

function noteOn({ description = "", approval }: Listed): string {
  const mark = approval === true ? "(needs approval)" : approval ? "(may need approval)" : "";
  return `${description} ${mark}`.replace(/\s+/g, " ").trim();
}

function parametersOf({ input, positional }: Listed): string {
  const schema = input ? jsonSchemaOf(input) : true;
  const type = typeOf(schema, schema, []);
  if (positional) return `...args: ${(schema as SchemaObject).type === "array" ? type : "unknown[]"}`;
  return `input${input ? "" : "?"}: ${type}`;
}

/** The TypeScript of what a schema takes, or gives. */
export function typeOfSchema(given: StandardSchema | undefined, side: "input" | "output"): string {
  const schema = given ? jsonSchemaOf(given, side) : true;
  return typeOf(schema, schema, []);
}

/** `open` holds the references being written, since a recursive type has no inline form. */
function typeOf(schema: JsonSchema | undefined, root: JsonSchema, open: string[]): string {
  if (typeof schema !== "object" || !schema) return schema === false ? "never" : "unknown";
  const write = (inner: JsonSchema | undefined) => typeOf(inner, root, open);
  const group = (inner: JsonSchema | undefined) => {
    const text = write(inner);
    return / [|&] /.test(text) ? `(${text})` : text;
  };
  const { $ref, type, items, properties = {}, required = [], additionalProperties: others } = schema;
  const prefix = schema.prefixItems ?? (Array.isArray(items) ? items : undefined);
  const choices = schema.anyOf ?? schema.oneOf;

  if ($ref) return open.includes($ref) ? "unknown" : typeOf(lookUp(root, $ref), root, [...open, $ref]);
  if (schema.nullable) return `${write({ ...schema, nullable: false })} | null`;
  if (schema.typeScript) return schema.typeScript + (prefix ? `<${prefix.map(write).join(", ")}>` : "");
  if ("const" in schema) return literal(schema.const);
  if (schema.enum) return schema.enum.map(literal).join(" | ") || "never";
  if (choices && !schema.properties) return choices.map(write).join(" | ") || "never";
  if (schema.allOf?.length) return schema.allOf.map(group).join(" & ");
  if (Array.isArray(type)) return type.map((each) => write({ ...schema, type: each })).join(" | ");
  if (type === "array") {
    const rest = Array.isArray(items) ? undefined : items;
    if (!prefix) return `${group(rest)}[]`;
    return `[${[...prefix.map(write), ...(rest ? [`...${group(rest)}[]`] : [])].join(", ")}]`;
  }
  if (type === "object" || (!type && schema.properties)) {
    const fields = Object.entries(properties).map(([key, field]) => {
      const { description } = field as SchemaObject;
      const head = `${description ? `${comment(description)} ` : ""}${keyOf(key)}`;
      return `${head}${required.includes(key) ? "" : "?"}: ${write(field)}`;
    });
    if (fields.length) return `{ ${fields.join("; ")} }`;
    return others === false ? "{}" : `Record<string, ${write(others)}>`;
  }
  if (type === "integer") return "number";
  return type && /^(string|number|boolean|null)$/.test(type) ? type : "unknown";
}

function lookUp(root: JsonSchema, pointer: string): JsonSchema | undefined {
  if (!pointer.startsWith("#")) return undefined;
  const keys = pointer.split("/").slice(1);
  const step = (node: unknown, key: string) =>
    (node as Record<string, unknown> | undefined)?.[key.replaceAll("~1", "/").replaceAll("~0", "~")];
  return keys.reduce(step, root) as JsonSchema | undefined;
}

function literal(value: unknown): string {
  return typeof value === "bigint" ? `${value}n` : String(JSON.stringify(value));
}

export function comment(text: string): string {
  return `/** ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */`;
}

function keyOf(key: string): string {
  return isIdentifier(key) ? key : JSON.stringify(key);
}

function isIdentifier(key: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(key);
}
