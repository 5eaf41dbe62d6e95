import { expect } from "../../host/expect.js";
import { describe } from "../../host/script/describe.js";
import { type ToolOutput, toToolOutput } from "../../host/script/output.js";
import type { RunOptions, RunResult, Sandbox } from "../../host/script/types.js";
import { type AdapterOptions, expectAdapterOptions, expectSandbox, runWith } from "../runs.js";
import { codeSchema, type CodeTool, type DeclaredTool, type SdkTool, type ToolCallOptions } from "./tool.js";

export interface RunCodeToolOptions<Output = ToolOutput, Key extends string = "code">
  extends AdapterOptions, Pick<RunOptions, "functions" | "scope"> {
  /** Left out on a server, where the tool is only declared. */
  sandbox?: Sandbox;
  /** Replaces the text ahead of the functions' declarations. */
  description?: string;
  /** For your own dispatch on `toolCall.toolName`. The default is `runCode`. */
  name?: string;
  /** The field of the tool's input that holds the script. The default is `code`. */
  codeKey?: Key;
  /** Makes what the model gets, in place of `toToolOutput`. */
  output?(result: RunResult): Output | Promise<Output>;
}

export interface RunCodeTool<Output = ToolOutput, Key extends string = "code"> extends CodeTool<Output, Key> {
  readonly name: string;
  /** Runs one of a chat's tool calls, for a host that has its own `onToolCall`. */
  handle(toolCall: { input: unknown; toolName?: string; toolCallId?: string }): Promise<Output>;
}

const SHAPE = {
  sandbox: "",
  functions: "",
  scope: "object",
  description: "string",
  name: "string",
  codeKey: "string",
  output: "function",
} as const;

const DESCRIPTION =
  "Runs JavaScript in a sandbox with no network, DOM, storage or imports. The code is the body of an async " +
  "function: await every call, and return the result. Nothing is kept between runs. Console output is returned too.";

const ON_APPROVAL =
  "A call that needs approval throws ApprovalRejected if the person declines. Catch that for each call, so that " +
  "the others go on, and skip what depended on it.";

/** A tool with which a model runs a script against `functions`. */
export function runCodeTool<Output = ToolOutput, Key extends string = "code">(
  options: RunCodeToolOptions<Output, Key> & { sandbox: Sandbox },
): RunCodeTool<Output, Key>;
export function runCodeTool<Key extends string = "code">(options?: RunCodeToolOptions<unknown, Key>): DeclaredTool<Key>;
export function runCodeTool(options: RunCodeToolOptions<unknown, string> = {}): DeclaredTool<string> {
  expectAdapterOptions(options, "runCodeTool", SHAPE);
  const { sandbox, functions, scope, description = DESCRIPTION, name = "runCode", codeKey = "code" } = options;
  const { output = toToolOutput } = options;
  const write = () => {
    const declarations = functions && describe(functions, { root: scope?.root, format: "ts" });
    const values = Object.keys(scope?.values ?? {}).join(", ");
    const note = declarations?.includes(" approval)") && ON_APPROVAL;
    return [description, note, values && `Also in scope: ${values}.`, declarations].filter(Boolean).join("\n\n");
  };
  // Refuses bad functions now.
  write();

  const declared = {
    // Read at each step, since a registry's grants can change.
    get description() {
      return write();
    },
    inputSchema: codeSchema("The body of an async function.", codeKey),
  };
  if (sandbox === undefined) return declared;
  expectSandbox(sandbox, "runCodeTool");

  const execute = async (input: Record<string, string>, call?: ToolCallOptions) =>
    output(await runWith(sandbox, options, { code: input[codeKey]!, functions, scope, signal: call?.abortSignal }));

  async function handle(this: SdkTool | undefined, toolCall: { input: unknown }): Promise<unknown> {
    expect(!this?.needsApproval, "handle cannot wait for a tool's needsApproval. Give the tool to clientTools.");
    return execute(Object(toolCall.input));
  }
  return Object.assign(declared, { name, execute, handle });
}
