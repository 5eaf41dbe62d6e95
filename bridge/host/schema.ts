/** The part of Standard Schema (standardschema.dev) that is used here. Zod, Valibot and ArkType all provide it. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    /** Standard JSON Schema, from which `describe` writes types. */
    readonly jsonSchema?: {
      readonly input: (options: { target: string }) => Record<string, unknown>;
      readonly output?: (options: { target: string }) => Record<string, unknown>;
    };
  };
}

export type Validation<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export function isSchema(value: unknown): value is StandardSchema {
  return typeof (value as StandardSchema | undefined)?.["~standard"]?.validate === "function";
}

/** The first few issues, each after its path: `input.id: expected a number`. */
export function formatIssues(issues: readonly SchemaIssue[], top = "input"): string {
  const format = ({ path = [], message }: SchemaIssue) =>
    `${[top, ...path.map((step) => String(typeof step === "object" ? step.key : step))].join(".")}: ${message}`;
  return issues.slice(0, 10).map(format).join("; ");
}
