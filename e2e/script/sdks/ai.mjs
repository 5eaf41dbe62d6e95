// The AI SDK, with a mock model and a chat that needs no UI framework.
import * as sdk from "ai";
import { MockLanguageModelV3 } from "ai/test";

export { generateText, jsonSchema, streamText, tool } from "ai";
export { z } from "zod4";

export const stopWhen = ({ steps }) => steps.length >= 5;

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const finishing = (reason) => ({ finishReason: { unified: reason, raw: reason }, usage });

/**
 * A model that makes one of `calls` a step, then answers with the last tool result that it was sent, as JSON.
 * A call is `{ toolName, input }`, or has `deltas`: an async iterable of its input's JSON text.
 */
export function mockModel(calls) {
  let step = 0;
  const answer = (prompt) => {
    const { output } = prompt.findLast(({ role }) => role === "tool").content[0];
    return JSON.stringify(output.value ?? output.type);
  };
  async function* stream({ prompt }) {
    const call = calls[step++];
    const id = `call-${step}`;
    if (!call) {
      yield* [
        { type: "text-start", id },
        { type: "text-delta", id, delta: answer(prompt) },
        { type: "text-end", id },
      ];
      return yield { type: "finish", ...finishing("stop") };
    }
    const { toolName, deltas = [JSON.stringify(call.input)] } = call;
    let input = "";
    yield { type: "tool-input-start", id, toolName };
    for await (const delta of deltas) {
      input += delta;
      yield { type: "tool-input-delta", id, delta };
    }
    yield* [
      { type: "tool-input-end", id },
      { type: "tool-call", toolCallId: id, toolName, input },
    ];
    yield { type: "finish", ...finishing("tool-calls") };
  }
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const call = calls[step++];
      if (!call) return { content: [{ type: "text", text: answer(prompt) }], warnings: [], ...finishing("stop") };
      const part = {
        type: "tool-call",
        toolCallId: `call-${step}`,
        toolName: call.toolName,
        input: JSON.stringify(call.input),
      };
      return { content: [part], warnings: [], ...finishing("tool-calls") };
    },
    async doStream(options) {
      const parts = stream(options);
      const pull = async (controller) => {
        const { done, value } = await parts.next();
        return done ? controller.close() : controller.enqueue(value);
      };
      return { stream: new ReadableStream({ pull }) };
    },
  });
}

/** A chat whose "server" is `streamText` with `tools` and `server`. `finished` resolves to the model's closing text. */
export function createChat({ model, tools, onToolCall, onMessages = () => {}, owesOutput = () => false, server }) {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const set = (messages) => onMessages((state.messages = messages));
  const state = {
    status: "ready",
    messages: [],
    pushMessage: (message) => set([...state.messages, structuredClone(message)]),
    popMessage: () => set(state.messages.slice(0, -1)),
    replaceMessage: (index, message) => set(state.messages.with(index, structuredClone(message))),
    snapshot: (value) => structuredClone(value),
  };
  const chat = new sdk.AbstractChat({
    state,
    onToolCall,
    sendAutomaticallyWhen: (chat) =>
      sdk.lastAssistantMessageIsCompleteWithToolCalls(chat) ||
      (sdk.lastAssistantMessageIsCompleteWithApprovalResponses(chat) && !owesOutput(chat.messages)),
    onError: (error) => finish(Promise.reject(error)),
    onFinish: ({ message }) => message.parts.at(-1)?.type === "text" && finish(message.parts.at(-1).text),
    transport: {
      sendMessages: async ({ messages, abortSignal }) =>
        sdk
          .streamText({ ...server, model, tools, abortSignal, messages: await sdk.convertToModelMessages(messages) })
          .toUIMessageStream(),
    },
  });
  return Object.assign(chat, { finished });
}
