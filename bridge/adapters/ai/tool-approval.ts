// SDK 7 sets approval on the call, as `toolApproval`, where a tool cannot see it.
import { expect } from "../../host/expect.js";
import type { SdkTool } from "./tool.js";

/** One function of the tool call, or for each tool a status or a function of its input. */
export type ToolApproval = ((options: never) => unknown) | Readonly<Record<string, unknown>>;

type Status = "not-applicable" | "denied" | "user-approval";
type Ask = (...args: unknown[]) => unknown;

/** Gives, for a tool that `toolApproval` has a say about, the function that finds the status of a call. */
export function readToolApproval(
  toolApproval: ToolApproval | undefined = {},
  tools: Record<string, SdkTool>,
  context: unknown,
): (name: string) => ((input: unknown) => Promise<Status>) | undefined {
  const shared = { messages: [], runtimeContext: context };
  if (typeof toolApproval === "function") {
    const toolsContext = Object.fromEntries(Object.keys(tools).map((name) => [name, context]));
    return (toolName) => async (input) => {
      const toolCall = { type: "tool-call", toolCallId: toolName, toolName, input };
      return statusOf(await (toolApproval as Ask)({ ...shared, toolCall, tools, toolsContext }));
    };
  }
  expect(
    Object.prototype.toString.call(toolApproval) === "[object Object]",
    "toolApproval must be a function, or a table by the tools' names.",
  );
  const table = new Map(Object.entries(toolApproval));
  for (const name of table.keys()) expect(Object.hasOwn(tools, name), `toolApproval lists the unknown tool "${name}".`);
  return (name) => {
    const rule = table.get(name);
    if (typeof rule !== "function") return statusOf(rule) === "not-applicable" ? undefined : async () => statusOf(rule);
    return async (input) => statusOf(await (rule as Ask)(input, { ...shared, toolCallId: name, toolContext: context }));
  };
}

/** A status that is not known asks. */
function statusOf(answer: unknown): Status {
  const type: unknown = Object(answer).type ?? answer;
  if (!type || type === "not-applicable" || type === "approved") return "not-applicable";
  return type === "denied" ? type : "user-approval";
}
