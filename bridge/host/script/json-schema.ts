// Finds the JSON Schema of a Standard Schema, for `describe`.
import type { StandardSchema } from "../schema.js";

export type JsonSchema = boolean | SchemaObject;

export interface SchemaObject {
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  $ref?: string;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema;
  items?: JsonSchema | JsonSchema[];
  prefixItems?: JsonSchema[];
  nullable?: boolean;
  /** Ours: a TypeScript type that JSON Schema has no word for. */
  typeScript?: string;
}

/** Standard JSON Schema where the library has it. Zod has it only from 4.2, and not for a Date or a Map. */
export function jsonSchemaOf(schema: StandardSchema, side: "input" | "output" = "input"): JsonSchema {
  const standard = schema["~standard"];
  try {
    if (standard.jsonSchema) return (standard.jsonSchema[side] ?? standard.jsonSchema.input)({ target: "draft-07" });
  } catch {
    // It holds something that JSON cannot.
  }
  return standard.vendor === "zod" ? fromZod(schema as Zod, []) : true;
}

/** The fields of Zod 3's and Zod 4's definitions that say what a value looks like. */
interface Zod {
  _def?: ZodDefinition;
  _zod?: { def: ZodDefinition; optin?: string };
  description?: string;
}

type ZodDefinition = Partial<
  Record<"innerType" | "schema" | "in" | "element" | "keyType" | "valueType" | "left" | "right" | "rest", Zod>
> & {
  typeName?: string;
  type?: string | Zod;
  shape?: Record<string, Zod> | (() => Record<string, Zod>);
  options?: Zod[];
  items?: Zod[];
  value?: unknown;
  values?: object;
  entries?: object;
  getter?(): Zod;
};

const NAMED: Record<string, string> = { date: "Date", file: "File", bigint: "bigint", undefined: "undefined" };

function fromZod(zod: Zod | undefined, above: Zod[]): JsonSchema {
  const definition = zod?._zod?.def ?? zod?._def;
  // A lazy schema may make a new object at each level, so depth is bounded too.
  if (!zod || !definition || above.includes(zod) || above.length > 12) return true;
  const shape = shapeOfZod(definition, (inner) => fromZod(inner, [...above, zod]));
  return zod.description ? { ...(shape as SchemaObject), description: zod.description } : shape;
}

function shapeOfZod(def: ZodDefinition, read: (inner: Zod | undefined) => JsonSchema): JsonSchema {
  const kind = def.typeName?.slice(3).toLowerCase() ?? (def.type as string);
  if (/^(string|number|boolean|null)$/.test(kind)) return { type: kind };
  if (NAMED[kind]) return { typeScript: NAMED[kind] };
  if (def.options) return { anyOf: def.options.map(read) };
  switch (kind) {
    case "literal":
    case "enum":
    case "nativeenum":
      return { enum: Object.values(def.values ?? def.entries ?? [def.value]) };
    case "nullable":
      return { anyOf: [read(def.innerType), { type: "null" }] };
    case "array":
      return { type: "array", items: read(def.element ?? (def.type as Zod)) };
    case "tuple":
      return { type: "array", prefixItems: def.items!.map(read), items: def.rest ? read(def.rest) : false };
    case "record":
      return { type: "object", additionalProperties: read(def.valueType) };
    case "map":
      return { typeScript: "Map", prefixItems: [read(def.keyType), read(def.valueType)] };
    case "set":
      return { typeScript: "Set", prefixItems: [read(def.valueType)] };
    case "intersection":
      return { allOf: [read(def.left), read(def.right)] };
    case "object": {
      const fields = Object.entries(typeof def.shape === "function" ? def.shape() : def.shape!);
      return {
        type: "object",
        properties: Object.fromEntries(fields.map(([key, field]) => [key, read(field)])),
        required: fields.filter(([, field]) => !isOptional(field)).map(([key]) => key),
      };
    }
    default:
      return read(def.innerType ?? def.schema ?? def.in ?? def.getter?.() ?? (def.type as Zod));
  }
}

function isOptional({ _zod, _def }: Zod): boolean {
  if (_zod) return Boolean(_zod.optin);
  const inner = _def?.innerType ?? _def?.schema;
  return /^Zod(Optional|Default)$/.test(_def?.typeName ?? "") || Boolean(inner && isOptional(inner));
}
