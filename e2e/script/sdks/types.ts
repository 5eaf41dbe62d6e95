// Checked by the compiler and never run: what the adapters give and take fits each SDK's own types.
import type { Executor } from "@cloudflare/codemode/browser";
import { toolDefinition } from "@tanstack/ai";
import type { IsolateDriver } from "@tanstack/ai-code-mode";
import * as ai6 from "ai6";
import * as ai7 from "ai7";
import { z } from "zod4";
import { clientTools, fromTools, renderUiTool, runCodeTool } from "../../../bridge/adapters/ai.js";
import { asExecutor } from "../../../bridge/adapters/codemode.js";
import { asIsolateDriver } from "../../../bridge/adapters/tanstack.js";
import { mountSandbox } from "../../../bridge/host/index.js";
import { CapabilityRegistry, createSandbox, defineFunctions } from "../../../bridge/host/script/index.js";

const sandbox = createSandbox();
const functions = defineFunctions({
  typed: ({ id }: { id: number }, { signal }) => signal.aborted || id,
  marked: {
    call: ({ id }: { id: number }) => id,
    input: z.object({ id: z.number() }),
    approval: ({ id }: { id: number }) => id > 1,
  },
  sum: { call: (a: number, b: number) => a + b, positional: true },
});
const tools = {
  run: runCodeTool({
    sandbox,
    functions,
    approval: { mode: "pause", onApproval: ({ fn }) => (fn ? "approve" : "reject") },
  }),
  draw: renderUiTool({ sandbox: mountSandbox(document.body, { registry: new CapabilityRegistry() }) }),
  declared: runCodeTool({ functions: new CapabilityRegistry() }),
};

export const sets: [ai6.ToolSet, ai7.ToolSet] = [tools, tools];
export const executor: Executor = asExecutor(sandbox);
export const driver: IsolateDriver = asIsolateDriver(sandbox, {
  tools: [toolDefinition({ name: "pay", description: "", needsApproval: true }).server(() => 1)],
});

fromTools({
  six: ai6.tool({ inputSchema: z.object({ id: z.number() }), execute: ({ id }) => id }),
  seven: ai7.tool({ inputSchema: z.object({ id: z.number() }), execute: ({ id }) => id }),
});

const titled = { cancel: ai6.tool({ title: "Cancel", inputSchema: z.object({}), execute: () => 1 }) };
fromTools(titled, { approval: (name) => name.startsWith("c"), namespace: "app" });
fromTools(titled, { approval: (tool, name) => tool.title === "Cancel" || name.startsWith("c") });
fromTools(titled, { approval: (tool) => tool.title === "Cancel" });
fromTools(titled, { approval: (name) => name === "cancel" || ["pay"].includes(name) });
fromTools(titled, { toolApproval: { cancel: "user-approval" } });
defineFunctions({ listed: { call: () => 1, input: { type: "object" } } });

const renamed = runCodeTool({ sandbox, codeKey: "script", output: ({ status }) => status });
renamed.execute({ script: "" }) satisfies Promise<string>;
export const marked: [ai6.ToolSet, ai7.ToolSet] = [{ renamed }, { draw: { ...tools.draw, needsApproval: true } }];

declare const chats: [ai6.AbstractChat<ai6.UIMessage>, ai7.AbstractChat<ai7.UIMessage>];
for (const chat of chats) {
  const client = clientTools(tools, { addToolOutput: (reply) => chat.addToolOutput(reply) });
  clientTools({ ...titled, locate: ({ city }: { city: string }) => city, pay: "external" }).attach(chat);
  client.onMessages(chat.messages);
  client.onToolCall satisfies ai6.ChatOnToolCallCallback & ai7.ChatOnToolCallCallback;
}
