// For a chat whose model runs on a server: the server declares the tools, and the browser runs them.
import { expect, expectShape } from "../../host/expect.js";
import { notify } from "../../host/tasks.js";
import { formatIssues } from "../../host/schema.js";
import { messageOf } from "../../protocol/errors.js";
import { executeTool, schemaOf, type SdkTool } from "./tool.js";

type Reply = { tool: string; toolCallId: string } & (
  { state?: undefined; output: unknown } | { state: "output-error"; errorText: string }
);

export interface ClientToolsOptions {
  /** The chat's own. */
  addToolOutput(reply: Reply): unknown;
}

interface Part {
  type: string;
  state?: string | undefined;
  toolName?: string;
  toolCallId?: string;
  input?: unknown;
}

export interface ClientTools {
  /** For the chat's option of this name. It returns at once, and ignores the calls of other tools. */
  onToolCall(event: { toolCall: { toolName: string; toolCallId: string; input: unknown } }): void;
  /** Call it whenever the messages change, to draw UI while its source is still being written. */
  onMessages(messages: readonly { parts: readonly Part[] }[]): void;
  /** Aborts what is running or being drawn. Call it with the chat's `stop`. */
  stop(): void;
}

export function clientTools(tools: Record<string, SdkTool>, options: ClientToolsOptions): ClientTools {
  expectShape(options, "clientTools's options", { addToolOutput: "function" });
  expect(options.addToolOutput, "clientTools needs the chat's addToolOutput.");
  const table = new Map(Object.entries(tools));
  for (const [name, tool] of table) expect(tool?.execute, `The tool "${name}" has no execute. Give it a sandbox.`);
  const running = new Set<string>();
  let controller = new AbortController();
  /** The calls that were streaming at some time, with the signal that they had then. */
  const signals = new Map<string, AbortSignal>();

  async function answer(name: string, toolCallId: string, input: unknown): Promise<Reply> {
    const tool = table.get(name)!;
    const call = { toolCallId, abortSignal: controller.signal, messages: [] };
    try {
      const checked = (await schemaOf(tool)?.["~standard"].validate(input)) ?? { value: input };
      if (checked.issues) throw new Error(`Invalid input. ${formatIssues(checked.issues)}`);
      return { tool: name, toolCallId, output: await executeTool(tool, checked.value, call) };
    } catch (thrown) {
      return { tool: name, toolCallId, state: "output-error", errorText: messageOf(thrown) };
    }
  }

  return {
    onToolCall({ toolCall: { toolName, toolCallId, input } }) {
      if (!table.has(toolName) || running.has(toolCallId)) return;
      running.add(toolCallId);
      signals.delete(toolCallId);
      // Not awaited: the chat takes no output until onToolCall has returned.
      void answer(toolName, toolCallId, input)
        .then((reply) => notify(options.addToolOutput, reply))
        .then(() => running.delete(toolCallId));
    },
    onMessages(messages) {
      for (const { type, state, toolName = type.slice("tool-".length), toolCallId, input } of lastParts(messages)) {
        if (state !== "input-streaming" || !toolCallId || running.has(toolCallId)) continue;
        // A stopped chat leaves its part streaming for good, and that must not start to draw again.
        const abortSignal = signals.get(toolCallId) ?? controller.signal;
        signals.set(toolCallId, abortSignal);
        if (!abortSignal.aborted) table.get(toolName)?.onInputPrefix?.(input, { toolCallId, abortSignal });
      }
    },
    stop() {
      controller.abort();
      controller = new AbortController();
    },
  };
}

function lastParts(messages: readonly { parts: readonly Part[] }[]): readonly Part[] {
  return messages.at(-1)?.parts ?? [];
}
