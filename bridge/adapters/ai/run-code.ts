import { describe } from "../../host/script/describe.js";
import { type ToolOutput, toToolOutput } from "../../host/script/output.js";
import type { RunOptions, Sandbox } from "../../host/script/types.js";
import { type AdapterOptions, expectAdapterOptions, expectSandbox, runWith } from "../runs.js";
import { codeSchema, type CodeTool, type DeclaredTool } from "./tool.js";

export interface RunCodeToolOptions extends AdapterOptions, Pick<RunOptions, "functions" | "scope"> {
  /** Left out on a server, where the tool is only declared. */
  sandbox?: Sandbox;
  /** Replaces the text ahead of the functions' declarations. */
  description?: string;
}

const DESCRIPTION =
  "Runs JavaScript in a sandbox with no network, DOM, storage or imports. The code is the body of an async " +
  "function: await every call, and return the result. Nothing is kept between runs. Console output is returned too.";

const ON_APPROVAL =
  "A call that needs approval throws ApprovalRejected if the person declines. Catch that for each call, so that " +
  "the others go on.";

/** A tool with which a model runs a script against `functions`. */
export function runCodeTool(options: RunCodeToolOptions & { sandbox: Sandbox }): CodeTool<ToolOutput>;
export function runCodeTool(options?: RunCodeToolOptions): DeclaredTool;
export function runCodeTool(options: RunCodeToolOptions = {}): DeclaredTool | CodeTool<ToolOutput> {
  expectAdapterOptions(options, "runCodeTool", { sandbox: "", functions: "", scope: "object", description: "string" });
  const { sandbox, functions, scope, description = DESCRIPTION } = options;
  const write = () => {
    const declarations = functions && describe(functions, { root: scope?.root, format: "ts" });
    const values = Object.keys(scope?.values ?? {}).join(", ");
    const note = declarations?.includes(" approval)") && ON_APPROVAL;
    return [description, note, values && `Also in scope: ${values}.`, declarations].filter(Boolean).join("\n\n");
  };
  // Refuses bad functions now.
  write();

  const declared: DeclaredTool = {
    // Read at each step, since a registry's grants can change.
    get description() {
      return write();
    },
    inputSchema: codeSchema("The body of an async function."),
  };
  if (sandbox === undefined) return declared;
  expectSandbox(sandbox, "runCodeTool");
  const execute: CodeTool<ToolOutput>["execute"] = async ({ code }, call) =>
    toToolOutput(await runWith(sandbox, options, { code, functions, scope, signal: call?.abortSignal }));
  return Object.assign(declared, { execute });
}
