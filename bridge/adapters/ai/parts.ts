// The tool calls in a chat's messages, and which of them are still being written.

interface Part {
  type: string;
  state?: string | undefined;
  toolName?: string;
  toolCallId?: string;
  input?: unknown;
  providerExecuted?: boolean | undefined;
  approval?: { id?: string; approved?: boolean | undefined } | undefined;
}

export interface ChatMessage {
  parts: readonly Part[];
}

export type ToolPart = Part & { toolName: string; toolCallId: string };

/** The calls that are the browser's to run. Where a provider has used an id twice, only the later call is there. */
export function toolPartsOf(messages: readonly ChatMessage[]): ToolPart[] {
  const byId = new Map<string, ToolPart>();
  for (const part of messages.flatMap(({ parts }) => parts)) {
    const { type, toolName = type.slice("tool-".length), toolCallId, providerExecuted } = part;
    if (toolCallId && !providerExecuted) byId.set(toolCallId, { ...part, toolName, toolCallId });
  }
  return [...byId.values()];
}

/** Keeps a signal for each call that is being written. It aborts when what was drawn of that call has to go. */
export function createDrafts() {
  const drafts = new Map<string, { controller: AbortController; signal: AbortSignal }>();
  const take = (id: string) => {
    const draft = drafts.get(id);
    drafts.delete(id);
    return () => draft?.controller.abort();
  };
  return {
    /** A stopped chat leaves its part streaming for good, so a call keeps the `stopped` that it first had. */
    signalOf(id: string, stopped: AbortSignal): AbortSignal {
      if (!drafts.has(id)) {
        const controller = new AbortController();
        drafts.set(id, { controller, signal: AbortSignal.any([stopped, controller.signal]) });
      }
      return drafts.get(id)!.signal;
    },
    /** Hands a draft over to the call's run. Returns the function that aborts it. */
    take,
    /** Aborts the drafts of calls that have failed, wait for a person, or have left the conversation. */
    keepOnly(parts: ToolPart[]): void {
      for (const id of drafts.keys()) {
        if (!parts.some(({ toolCallId, state }) => toolCallId === id && state?.startsWith("input-"))) take(id)();
      }
    },
  };
}
