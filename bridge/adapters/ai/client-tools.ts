// For a chat whose model runs on a server: the server declares the tools, and the browser runs them.
import { expect, expectShape } from "../../host/expect.js";
import { formatIssues } from "../../host/schema.js";
import { notify } from "../../host/tasks.js";
import { messageOf } from "../../protocol/errors.js";
import { type ChatMessage, createDrafts, type ToolPart, toolPartsOf } from "./parts.js";
import { executeTool, needsApproval, schemaOf, type SdkTool } from "./tool.js";

type Reply = { tool: string; toolCallId: string } & (
  { state?: undefined; output: unknown } | { state: "output-error"; errorText: string }
);

export interface ToolCall {
  toolName: string;
  toolCallId: string;
  input: unknown;
}

// Declared as a method, whose parameters TypeScript compares loosely, so that a host can give its input any type.
type ToolFunction = { run(input: unknown, toolCall: ToolCall): unknown }["run"];

/** One of the SDK's tools, a plain function, or `"external"` for a call that your own UI answers. */
export type ClientTool = SdkTool | ToolFunction | "external";

export interface ClientToolsOptions {
  /** The chat's own. Without it, replies wait for `attach`. */
  addToolOutput?(reply: Reply): unknown;
  /** Hears of a call to a tool that is not in the table. Such a call gets no answer. */
  onUnknown?(toolCall: ToolCall): void;
}

export interface Handled {
  /** False for an unknown tool, and for an external one. */
  handled: boolean;
  output?: unknown;
  error?: string;
  /** The call has not run. It will once `onMessages` sees it approved. */
  awaitsApproval?: true;
}

export interface ClientTools {
  /** For the chat's option of this name. It returns at once, and ignores the calls of other tools. */
  onToolCall(event: { toolCall: ToolCall }): void;
  /** Does what `onToolCall` does, and resolves to the outcome. */
  handle(toolCall: ToolCall): Promise<Handled>;
  /** Sends replies to this chat from now on, starting with those that have been waiting for one. */
  attach(chat: { addToolOutput(reply: Reply): unknown }): void;
  /** Call it whenever the messages change. It draws UI as it is written, and runs the calls that are approved. */
  onMessages(messages: readonly ChatMessage[]): void;
  /** Whether an approved call has yet to be answered here, so that `sendAutomaticallyWhen` should wait. */
  owesOutput(messages: readonly ChatMessage[]): boolean;
  /** Aborts what is running or being drawn. Call it with the chat's `stop`, and when the chat fails. */
  stop(): void;
}

export function clientTools(tools: Record<string, ClientTool>, options: ClientToolsOptions = {}): ClientTools {
  expectShape(options, "clientTools's options", { addToolOutput: "function", onUnknown: "function" });
  const table = readTools(tools);
  const drafts = createDrafts();
  let controller = new AbortController();
  let send = options.addToolOutput;
  const unsent: Reply[] = [];
  const running = new Map<string, Promise<Handled>>();
  /** The calls that wait for a person. One that is already answered when it is first seen may have run elsewhere. */
  const held = new Set<string>();
  /** The calls that ran without a question, and the questions that have been acted on. None may run again. */
  const ranUnasked = new Set<string>();
  const answered = new Set<string>();
  let isWatching = false;

  const reply = (message: Reply) => (send ? notify(send, message) : void unsent.push(message));

  async function answer(tool: SdkTool, toolCall: ToolCall, isApproved: boolean): Promise<Handled> {
    const { toolCallId, input } = toolCall;
    const call = { toolCallId, abortSignal: controller.signal, messages: [] };
    const dropDraft = drafts.take(toolCallId);
    // A provider may use an id again.
    ranUnasked.delete(toolCallId);
    try {
      const checked = (await schemaOf(tool)?.["~standard"].validate(input)) ?? { value: input };
      if (checked.issues) throw new Error(`Invalid input. ${formatIssues(checked.issues)}`);
      if (!isApproved) {
        if (await needsApproval(tool, checked.value, call)) held.add(toolCallId);
        // The server may ask although the tool here is not marked. Its question comes just behind the call.
        else if (isWatching) await new Promise((resolve) => setTimeout(resolve));
        if (held.has(toolCallId)) return { handled: true, awaitsApproval: true };
        ranUnasked.add(toolCallId);
      }
      call.abortSignal.throwIfAborted();
      if (typeof tool === "function") return { handled: true, output: await (tool as ToolFunction)(input, toolCall) };
      return { handled: true, output: await executeTool(tool, checked.value, call) };
    } catch (thrown) {
      return { handled: true, error: messageOf(thrown) };
    } finally {
      dropDraft();
    }
  }

  function start(tool: SdkTool, toolCall: ToolCall, isApproved: boolean): Promise<Handled> {
    const { toolName, toolCallId } = toolCall;
    const outcome = answer(tool, toolCall, isApproved);
    const to = { tool: toolName, toolCallId };
    running.set(toolCallId, outcome);
    // Not awaited: the chat takes no output until onToolCall has returned.
    void outcome.then(async ({ awaitsApproval, output, error }) => {
      if (error !== undefined) await reply({ ...to, state: "output-error", errorText: error });
      else if (!awaitsApproval) await reply({ ...to, output });
      if (running.get(toolCallId) === outcome) running.delete(toolCallId);
    });
    return outcome;
  }

  async function handle(toolCall: ToolCall): Promise<Handled> {
    const { toolName, toolCallId } = toolCall;
    const tool = table.get(toolName);
    if (tool) return running.get(toolCallId) ?? start(tool, toolCall, false);
    if (!Object.hasOwn(tools, toolName)) void notify(options.onUnknown, toolCall);
    return { handled: false };
  }

  async function followApproval(tool: SdkTool, { state, approval, toolName, toolCallId, input }: ToolPart) {
    const question = `${toolCallId} ${approval?.id}`;
    if (!state?.startsWith("approval-") || answered.has(question)) return;
    if (ranUnasked.has(toolCallId)) {
      answered.add(question);
      return console.error(`"${toolName}" ran before it was approved. Give it needsApproval in clientTools too.`);
    }
    if (state === "approval-requested") return void held.add(toolCallId);
    if (!held.has(toolCallId) && !running.has(toolCallId)) return;
    answered.add(question);
    // The answer can come while the call is still being checked, which must then not run it by itself.
    held.add(toolCallId);
    const { signal } = controller;
    const first = await running.get(toolCallId);
    held.delete(toolCallId);
    if (approval?.approved !== true || signal.aborted || (first && !first.awaitsApproval)) return;
    void start(tool, { toolName, toolCallId, input }, true);
  }

  return {
    handle,
    onToolCall: ({ toolCall }) => void handle(toolCall),
    attach(chat) {
      expect(typeof chat?.addToolOutput === "function", "attach takes a chat, with its addToolOutput.");
      send = (message) => chat.addToolOutput(message);
      for (const message of unsent.splice(0)) void reply(message);
    },
    onMessages(messages) {
      isWatching = true;
      const latest = toolPartsOf(messages.slice(-1));
      drafts.keepOnly(latest);
      // A person may answer a question that later messages have gone past.
      for (const part of held.size ? toolPartsOf(messages) : latest) {
        const { state, toolName, toolCallId, input } = part;
        const tool = table.get(toolName);
        if (!tool) continue;
        void followApproval(tool, part);
        const isDraft = state === "input-streaming" && latest.some((each) => each.toolCallId === toolCallId);
        if (!isDraft || running.has(toolCallId)) continue;
        const abortSignal = drafts.signalOf(toolCallId, controller.signal);
        if (!abortSignal.aborted) tool.onInputPrefix?.(input, { toolCallId, abortSignal });
      }
    },
    owesOutput: (messages) =>
      toolPartsOf(messages.slice(-1)).some(
        ({ state, approval, toolName }) => state === "approval-responded" && approval?.approved && table.has(toolName),
      ),
    stop() {
      controller.abort();
      controller = new AbortController();
    },
  };
}

/** The tools that are run here. A function stands as a tool that has no schema. */
function readTools(tools: Record<string, ClientTool>): Map<string, SdkTool> {
  const entries = Object.entries(tools).filter(([, tool]) => tool !== "external") as [string, SdkTool][];
  for (const [name, tool] of entries) {
    const help = 'Give it a sandbox, or write "external" for one that you answer yourself.';
    expect(typeof tool === "function" || tool?.execute, `The tool "${name}" has no execute. ${help}`);
  }
  return new Map(entries);
}
