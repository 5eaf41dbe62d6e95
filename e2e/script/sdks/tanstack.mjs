export { chat, toolDefinition } from "@tanstack/ai";
export { createCodeMode } from "@tanstack/ai-code-mode";
export { z } from "zod4";

/** A model that runs `typescriptCode` once, then answers with the tool's result. */
export function mockAdapter(typescriptCode) {
  async function* chatStream({ messages }) {
    const run = { runId: "run", threadId: "thread", model: "mock", timestamp: 0 };
    const result = messages.findLast(({ role }) => role === "tool");
    yield { ...run, type: "RUN_STARTED" };
    if (result) {
      yield { ...run, type: "TEXT_MESSAGE_CONTENT", messageId: "answer", delta: result.content };
      return yield { ...run, type: "RUN_FINISHED", finishReason: "stop" };
    }
    const call = { ...run, toolCallId: "call", toolName: "execute_typescript", toolCallName: "execute_typescript" };
    yield { ...call, type: "TOOL_CALL_START" };
    yield { ...call, type: "TOOL_CALL_ARGS", delta: JSON.stringify({ typescriptCode }) };
    yield { ...call, type: "TOOL_CALL_END" };
    yield { ...run, type: "RUN_FINISHED", finishReason: "tool_calls" };
  }
  return { kind: "text", name: "mock", model: "mock", chatStream };
}
