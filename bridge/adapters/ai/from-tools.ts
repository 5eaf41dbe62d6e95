import { expectShape } from "../../host/expect.js";
import type { HandlerContext } from "../../host/policy.js";
import {
  defineFunctions,
  type FunctionEntry,
  type Functions,
  type Marks,
  readMarks,
} from "../../host/script/functions.js";
import { executeTool, schemaOf, type SdkTool } from "./tool.js";

export interface FromToolsOptions {
  /** Which tools need approval, besides those with `needsApproval`. In SDK 7, repeat here what the call is given. */
  approval?: Marks;
  /** Passed to each tool as its context. */
  context?: unknown;
}

/** Makes a set of the SDK's tools callable from scripts. A tool with no `execute` is left out. */
export function fromTools(tools: Record<string, SdkTool>, options: FromToolsOptions = {}): Functions {
  expectShape(options, "fromTools's options", { approval: "", context: "" });
  const { approval = false, context } = options;
  const isMarked = readMarks(approval, Object.keys(tools));
  const shared = { messages: [], context, experimental_context: context };

  const toEntry = (name: string, tool: SdkTool): FunctionEntry => {
    const { description, needsApproval } = tool;
    const ask = (input: unknown) =>
      (needsApproval as (...args: unknown[]) => boolean)(input, { ...shared, toolCallId: name });
    return {
      call: (input: unknown, { callId, signal }: HandlerContext) =>
        executeTool(tool, input, { ...shared, toolCallId: callId, abortSignal: signal }),
      input: withEmptyInput(schemaOf(tool)),
      approval: isMarked(name) || (typeof needsApproval === "function" ? ask : Boolean(needsApproval)),
      description: typeof description === "function" ? description({ context }) : (description as string | undefined),
    };
  };
  const runnable = Object.entries(tools).filter(([, tool]) => tool.execute);
  return defineFunctions(Object.fromEntries(runnable.map(([name, tool]) => [name, toEntry(name, tool)])));
}

/** A tool's input is always an object, but a script calls one that has no fields with no argument. */
function withEmptyInput(schema: FunctionEntry["input"]): FunctionEntry["input"] {
  if (!schema) return undefined;
  const standard = schema["~standard"];
  const validate = (value: unknown = {}) => standard.validate(value);
  // It inherits the rest, since `describe` reads a Zod schema's own fields.
  return Object.create(schema, { "~standard": { value: Object.create(standard, { validate: { value: validate } }) } });
}
