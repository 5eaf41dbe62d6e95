import { expect, expectName, expectShape } from "../../host/expect.js";
import { type HandlerContext, refuse } from "../../host/policy.js";
import type { StandardSchema } from "../../host/schema.js";
import { defineFunctions, type FunctionEntry, type Functions } from "../../host/script/functions.js";
import { type Marks, readMarks } from "../../host/script/marks.js";
import { markedByAnyReading } from "../readings.js";
import { executeTool, needsApproval, schemaOf, type SdkTool } from "./tool.js";
import { readToolApproval, type ToolApproval } from "./tool-approval.js";

export interface FromToolsOptions<Tool = SdkTool> {
  /** Which tools need approval, besides those with `needsApproval`. A function gets `(name)` or `(tool, name)`. */
  approval?: Exclude<Marks, (name: string) => boolean> | Rule<Tool>;
  /** What SDK 7's call is given under this name. It adds to the other marks, and takes none away. */
  toolApproval?: ToolApproval;
  /** Passed to each tool as its context. */
  context?: unknown;
  /** Puts the tools under this name: `sdk.app.cancel`. */
  namespace?: string;
  /** Gives scripts what a tool's `toModelOutput` would give the model, in place of the whole result. */
  modelOutput?: boolean;
}

/** It is called in both ways, and its first parameter has both types so that either reading compiles. */
type Rule<Tool> = (nameOrTool: string & Tool, name: string) => boolean;

const SHAPE = { approval: "", toolApproval: "", context: "", namespace: "string", modelOutput: "boolean" } as const;

/** Makes a set of the SDK's tools callable from scripts. A tool with no `execute` is left out. */
export function fromTools<Tools extends Record<string, SdkTool>>(
  tools: Tools,
  options: FromToolsOptions<Tools[keyof Tools]> = {},
): Functions {
  expectShape(options, "fromTools's options", SHAPE);
  const { approval = false, context, namespace, modelOutput } = options;
  if (namespace) expectName(namespace);
  const prefix = namespace ? `${namespace}.` : "";
  const runnable = Object.keys(tools).filter((name) => tools[name]!.execute);
  const marked = markedTools(approval, tools, runnable, prefix);
  const statusOf = readToolApproval(options.toolApproval, tools, context);
  const shared = { messages: [], context, experimental_context: context };

  const toEntry = (name: string, tool: SdkTool): FunctionEntry => {
    const { description } = tool;
    const status = statusOf(name);
    const isAlways = marked.has(name) || (typeof tool.needsApproval !== "function" && Boolean(tool.needsApproval));
    const ask = async (input: unknown) => {
      const said = await status?.(input);
      if (said === "denied") refuse("ApprovalRejected", `The call to ${prefix}${name} was denied.`);
      return isAlways || said === "user-approval" || needsApproval(tool, input, { ...shared, toolCallId: name });
    };
    return {
      async call(input: unknown, { callId: toolCallId, signal }: HandlerContext) {
        const output = await executeTool(tool, input, { ...shared, toolCallId, abortSignal: signal });
        if (!modelOutput || !tool.toModelOutput) return output;
        return valueOf(await tool.toModelOutput({ toolCallId, input, output } as never));
      },
      input: withEmptyInput(schemaOf(tool)),
      approval: status || (!isAlways && tool.needsApproval) ? ask : isAlways,
      description: typeof description === "function" ? description({ context }) : (description as string | undefined),
    };
  };
  return defineFunctions(Object.fromEntries(runnable.map((name) => [prefix + name, toEntry(name, tools[name]!)])));
}

/** A tool may be named with or without its namespace. */
function markedTools(
  approval: Marks | Rule<never>,
  tools: Record<string, SdkTool>,
  runnable: string[],
  prefix: string,
): Set<string> {
  const prefixes = [...new Set(["", prefix])];
  if (typeof approval === "function") {
    const ask = approval as (...args: unknown[]) => unknown;
    const readings = prefixes.flatMap((start) => [
      (name: string) => ask(start + name),
      (name: string) => ask(tools[name] ?? {}, start + name),
    ]);
    return markedByAnyReading(runnable, readings);
  }
  const spellings = (name: string) => prefixes.map((start) => start + name);
  const isMarked = readMarks(approval, Object.keys(tools).flatMap(spellings));
  return new Set(runnable.filter((name) => spellings(name).some(isMarked)));
}

/** Opens what `toModelOutput` returns. */
function valueOf(output: unknown): unknown {
  const { type, value, reason } = Object(output) as { type?: unknown; value?: unknown; reason?: string };
  expect(typeof type === "string", "toModelOutput must return { type, value }.");
  if (type === "execution-denied") refuse("ApprovalRejected", reason ?? "The call was denied.");
  if (type.startsWith("error-")) throw new Error(typeof value === "string" ? value : JSON.stringify(value));
  return value;
}

/** A tool's input is always an object, but a script calls one that has no fields with no argument. */
function withEmptyInput(schema: StandardSchema | undefined): StandardSchema | undefined {
  if (!schema) return undefined;
  const standard = schema["~standard"];
  const validate = (value: unknown = {}) => standard.validate(value);
  // It inherits the rest, since `describe` reads a Zod schema's own fields.
  return Object.create(schema, { "~standard": { value: Object.create(standard, { validate: { value: validate } }) } });
}
