import { expect, expectShape } from "../../host/expect.js";
import { formatProblem } from "../../host/screen/faults/format.js";
import type { Sandbox } from "../../host/screen/types.js";
import { sleep } from "../../host/screen/link/waiting.js";
import { unlessAborted } from "../../host/tasks.js";
import { readCodeField } from "./code-field.js";
import { type Preview, startPreview } from "./preview.js";
import { codeSchema, type CodeTool, type DeclaredTool, type SdkTool, type ToolCallOptions } from "./tool.js";

type Screen = Pick<Sandbox, "render" | "renderStream" | "onFault"> & Partial<Pick<Sandbox, "settled" | "kinds">>;

export interface RenderUiToolOptions {
  /** From `mountSandbox`. Left out on a server, where the tool is only declared. */
  sandbox?: Screen;
  description?: string;
  /** The kinds of source that the default description offers. By default they are those of the sandbox. */
  kinds?: Sandbox["kinds"];
  /** How long the new screen must be at rest, with no fault, before the model is answered. The default is 100. */
  settleMs?: number;
  /** How much longer to wait for a screen that is loading its data. The default is 5,000. */
  loadMs?: number;
}

export interface RenderOutput {
  ok: boolean;
  /** Errors, faults or warnings, as text that a model can act on. */
  diagnostics?: string;
}

export interface RenderUiTool extends CodeTool<RenderOutput> {
  onInputStart(options: ToolCallOptions): void;
  onInputDelta(options: ToolCallOptions & { inputTextDelta: string }): void;
  onInputAvailable(options: ToolCallOptions): void;
  /** For `clientTools`, since a chat gives the input so far and not its deltas. */
  onInputPrefix(input: unknown, options: ToolCallOptions): void;
  /** Takes away a half-drawn screen, and brings back the earlier one. For when the model's stream has failed. */
  discardDraft(): void;
}

const SHAPE = { sandbox: "", description: "string", kinds: "list", settleMs: "number", loadMs: "number" } as const;

const KINDS: Record<Sandbox["kinds"][number], string> = {
  script: "one whole TSX module that default-exports a React component",
  html: "one whole HTML document",
  svg: "an SVG image",
  mermaid: "a Mermaid diagram",
  markdown: "a Markdown text that starts with a heading",
};

const describe = (kinds: Sandbox["kinds"]) =>
  `Shows a user interface. The code is ${kinds.map((kind) => KINDS[kind]).join(", or ")}, and replaces ` +
  "what was shown before. If the result has diagnostics, mend the code and call this again.";

/** How long a whole input stays drawn without being executed. The SDK does not say that it is holding a call back. */
const UNCLAIMED_MS = 2000;

/** A tool with which a model draws a screen, while it is still writing the source. */
export function renderUiTool(options: RenderUiToolOptions & { sandbox: Screen }): RenderUiTool;
export function renderUiTool(options?: RenderUiToolOptions): DeclaredTool;
export function renderUiTool(options: RenderUiToolOptions = {}): DeclaredTool | RenderUiTool {
  expectShape(options, "renderUiTool's options", SHAPE);
  const { sandbox, kinds = sandbox?.kinds ?? ["script"], settleMs = 100, loadMs = 5000 } = options;
  const isKnown = kinds.length > 0 && kinds.every((kind) => Object.hasOwn(KINDS, kind));
  expect(isKnown, `kinds must list some of ${Object.keys(KINDS).join(", ")}.`);
  const { description = describe(kinds) } = options;
  expect(loadMs >= 0, "loadMs must be 0 or more.");
  const inputSchema = codeSchema(`The whole source${kinds.join() === "script" ? " of the module" : ""}.`, "code");
  if (sandbox === undefined) return { description, inputSchema };
  expect(typeof sandbox?.renderStream === "function", "renderUiTool needs a sandbox from mountSandbox.");

  /** The one call that is being drawn as it streams. */
  let preview: Preview | undefined;
  /** One step may make several calls. Each has the screen to itself until it has been answered. */
  let queue: Promise<unknown> = Promise.resolve();
  let executing = 0;
  /** The call whose deltas are arriving. It loses its `read` when its draft is discarded. */
  let streaming: { id: string; read?: ((delta: string) => string) | undefined } | undefined;

  const discardDraft = () => {
    if (streaming) streaming.read = undefined;
    preview?.cancel();
    preview = undefined;
  };

  /** `self` is the tool as the host passed it on: perhaps a copy that is marked for approval, or has no `execute`. */
  const show = (self: SdkTool | undefined, code: string, { toolCallId, abortSignal }: ToolCallOptions) => {
    const isHeld = self?.needsApproval || (self?.inputSchema && !self.execute);
    if (!code || executing || abortSignal?.aborted || isHeld) return;
    if (preview?.id !== toolCallId) {
      preview?.cancel();
      preview = startPreview(sandbox, toolCallId, abortSignal);
    }
    preview.push(code);
  };

  /** Until the screen is at rest, or a moment after its first fault. */
  const watch = (faulted: Promise<void>) => {
    const quietMs = Math.max(settleMs || 0, 0);
    const settled = sandbox.settled?.({ quietMs, timeoutMs: quietMs + loadMs }) ?? sleep(quietMs);
    // A frame that is lost reports its fault just after it has failed this wait.
    const rested = settled.catch((error) => Promise.race([faulted, sleep(0).then(() => Promise.reject(error))]));
    return Promise.race([rested, faulted.then(() => sleep(quietMs))]);
  };

  const draw = async (code: string, call?: ToolCallOptions): Promise<RenderOutput> => {
    const signal = call?.abortSignal ?? new AbortController().signal;
    signal.throwIfAborted();
    const earlier = preview;
    const isOwn = earlier && earlier.id === call?.toolCallId && earlier.isLive();
    preview = undefined;
    if (!isOwn) earlier?.cancel();
    const faults: string[] = [];
    let onFault!: () => void;
    const faulted = new Promise<void>((resolve) => (onFault = resolve));
    let stopWatching: (() => void) | undefined;
    try {
      stopWatching = sandbox.onFault((fault) => (faults.push(formatProblem(fault)), onFault()));
      const { diagnostics } = await (isOwn ? earlier.finish(code) : sandbox.render(code));
      await unlessAborted(watch(faulted), signal);
      const text = [...new Set(faults), ...(diagnostics.length ? [formatProblem(diagnostics)] : [])].join("\n\n");
      return { ok: !faults.length, ...(text && { diagnostics: text }) };
    } catch (error) {
      signal.throwIfAborted();
      return { ok: false, diagnostics: formatProblem(error) };
    } finally {
      stopWatching?.();
    }
  };

  const tool: RenderUiTool = {
    description,
    inputSchema: {
      // The SDK tells a tool nothing of a call that was cut off or is invalid. But it does fetch the schema when the
      // input has ended, and then calls `onInputAvailable` at once if that is good.
      get "~standard"() {
        const ended = streaming;
        if (ended) setTimeout(() => streaming === ended && discardDraft());
        return inputSchema["~standard"];
      },
    },
    discardDraft,
    onInputStart() {
      // A stream that is retried may use the same id again.
      discardDraft();
      streaming = undefined;
    },
    onInputDelta(call) {
      if (streaming?.id !== call.toolCallId) streaming = { id: call.toolCallId, read: readCodeField() };
      if (streaming.read) show(this, streaming.read(call.inputTextDelta), call);
    },
    onInputAvailable({ toolCallId }) {
      if (streaming?.id === toolCallId) streaming = undefined;
      const whole = preview;
      if (whole?.id === toolCallId) setTimeout(() => preview === whole && discardDraft(), UNCLAIMED_MS);
    },
    onInputPrefix(input, call) {
      const code = (input as { code?: unknown } | undefined)?.code;
      if (typeof code === "string") show(this, code, call);
    },
    execute({ code }, call) {
      executing++;
      if (streaming?.id === call?.toolCallId) streaming = undefined;
      const output = queue.then(() => draw(code, call)).finally(() => executing--);
      queue = output.catch(() => {});
      return output;
    },
  };
  return tool;
}
