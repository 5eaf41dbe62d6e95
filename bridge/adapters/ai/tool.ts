import type { StandardSchema, Validation } from "../../host/schema.js";

export type CodeInput<Key extends string = "code"> = Record<Key, string>;

/** What both versions of the SDK pass to a tool's callbacks. */
export interface ToolCallOptions {
  toolCallId: string;
  abortSignal?: AbortSignal | undefined;
}

/** A tool for the server's side of a chat: the model can call it, and the browser answers. */
export interface DeclaredTool<Key extends string = "code"> {
  description: string;
  inputSchema: CodeSchema<Key>;
}

export interface CodeTool<Output, Key extends string = "code"> extends DeclaredTool<Key> {
  execute(input: CodeInput<Key>, options?: ToolCallOptions): Promise<Output>;
}

/** Any tool of the SDK's, as far as it is read here. */
export interface SdkTool {
  description?: unknown;
  inputSchema?: unknown;
  needsApproval?: unknown;
  execute?: ((input: never, options: never) => unknown) | undefined;
  toModelOutput?: ((options: never) => unknown) | undefined;
  /** Ours: gets the input so far, while a chat streams it. */
  onInputPrefix?(input: unknown, options: ToolCallOptions): void;
}

export interface InputSchema<Input> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly types?: { readonly input: Input; readonly output: Input };
    readonly validate: (value: unknown) => Validation<Input>;
    readonly jsonSchema: Record<"input" | "output", () => Record<string, unknown>>;
  };
}

type CodeSchema<Key extends string> = InputSchema<CodeInput<Key>>;

export function codeSchema<Key extends string>(description: string, key: Key): CodeSchema<Key> {
  return inputSchema({ [key]: { type: "string", description } }, [key]);
}

/** An object whose fields are all text. */
export function inputSchema<Input>(
  fields: Record<string, { enum?: readonly string[]; type: string; description?: string }>,
  required: string[],
): InputSchema<Input> {
  // The SDK changes what it is given, so each call makes a new one.
  const json = () => structuredClone({ type: "object", properties: fields, required, additionalProperties: false });
  const validate = (value: unknown) => {
    const given = Object.keys(fields).map((key) => [key, Object(value)[key] as unknown] as const);
    const wanted = given.filter(([key, it]) => required.includes(key) || (it !== undefined && it !== null));
    const issues = wanted.flatMap(([key, it]) => {
      const choices = fields[key]!.enum;
      if (typeof it === "string" && (!choices || choices.includes(it))) return [];
      return { path: [key], message: `must be ${choices ? `one of ${choices.join(", ")}` : "text"}` };
    });
    return issues.length ? { issues } : { value: Object.fromEntries(wanted) as Input };
  };
  return { "~standard": { version: 1, vendor: "vivarium", validate, jsonSchema: { input: json, output: json } } };
}

/** What the SDK's `jsonSchema()` and `zodSchema()` return. */
interface SdkSchema {
  jsonSchema: Record<string, unknown>;
  validate?(value: unknown): SdkValidation | PromiseLike<SdkValidation>;
}

type SdkValidation = { success: true; value: unknown } | { success: false; error: Error };

/** The SDK takes a Standard Schema, a schema of its own, or a function that returns one of its own. */
export function schemaOf({ inputSchema }: SdkTool): StandardSchema | undefined {
  if (!inputSchema || "~standard" in (inputSchema as object)) return inputSchema as StandardSchema | undefined;
  const schema: SdkSchema = typeof inputSchema === "function" ? inputSchema() : inputSchema;
  const validate = async (value: unknown) => {
    const result = (await schema.validate?.(value)) ?? { success: true, value };
    return result.success ? { value: result.value } : { issues: [{ message: result.error.message }] };
  };
  return { "~standard": { version: 1, vendor: "ai", validate, jsonSchema: { input: () => schema.jsonSchema } } };
}

/** Whether the tool's own `needsApproval` holds this call. If that throws, so does this, and nothing runs. */
export async function needsApproval(tool: SdkTool, input: unknown, options: ToolCallOptions): Promise<boolean> {
  const rule = tool.needsApproval;
  return Boolean(typeof rule === "function" ? await rule.call(tool, input, options) : rule);
}

/** A tool may yield its progress, and then its last value is the result. */
export async function executeTool(tool: SdkTool, input: unknown, options: ToolCallOptions): Promise<unknown> {
  let result = await tool.execute!(input as never, options as never);
  if (Symbol.asyncIterator in Object(result)) {
    const steps = result as AsyncIterable<unknown>;
    result = undefined;
    for await (result of steps) options.abortSignal?.throwIfAborted();
  }
  return result;
}
