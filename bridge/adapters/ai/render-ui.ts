import { expect, expectShape } from "../../host/expect.js";
import { formatProblem } from "../../host/screen/format.js";
import type { Sandbox } from "../../host/screen/types.js";
import { readCodeField } from "./code-field.js";
import { type CodeInput, codeSchema, type CodeTool, type DeclaredTool, type ToolCallOptions } from "./tool.js";

type Screen = Pick<Sandbox, "render" | "renderStream" | "onFault">;
type Rendered = Awaited<ReturnType<Screen["render"]>>;

export interface RenderUiToolOptions {
  /** From `mountSandbox`. Left out on a server, where the tool is only declared. */
  sandbox?: Screen;
  description?: string;
  /** How long to watch the new screen for faults before answering the model. The default is 100. */
  settleMs?: number;
}

export interface RenderOutput {
  ok: boolean;
  /** Errors, faults or warnings, as text that a model can act on. */
  diagnostics?: string;
}

export interface RenderUiTool extends CodeTool<RenderOutput> {
  onInputStart(options: ToolCallOptions): void;
  onInputDelta(options: ToolCallOptions & { inputTextDelta: string }): void;
  /** For `clientTools`, since a chat gives the input so far and not its deltas. */
  onInputPrefix(input: unknown, options: ToolCallOptions): void;
}

const DESCRIPTION =
  "Shows a user interface. The code is one whole TSX module that default-exports a React component, and replaces " +
  "what was shown before. If the result has diagnostics, mend the code and call this again.";

/** A tool with which a model draws a screen, while it is still writing the source. */
export function renderUiTool(options: RenderUiToolOptions & { sandbox: Screen }): RenderUiTool;
export function renderUiTool(options?: RenderUiToolOptions): DeclaredTool;
export function renderUiTool(options: RenderUiToolOptions = {}): DeclaredTool | RenderUiTool {
  expectShape(options, "renderUiTool's options", { sandbox: "", description: "string", settleMs: "number" });
  const { sandbox, description = DESCRIPTION, settleMs = 100 } = options;
  const declared = { description, inputSchema: codeSchema("The whole source of the module.") };
  if (sandbox === undefined) return declared;
  expect(typeof sandbox?.renderStream === "function", "renderUiTool needs a sandbox from mountSandbox.");

  /** The one call that is being drawn as it streams. */
  let preview: Preview | undefined;
  /** One step may make several calls. Each has the screen to itself until it has been answered. */
  let queue: Promise<unknown> = Promise.resolve();
  let executing = 0;
  let streaming: { id: string; read: (delta: string) => string } | undefined;

  const show = (code: string, { toolCallId, abortSignal }: ToolCallOptions) => {
    if (!code || executing || abortSignal?.aborted) return;
    if (preview?.id !== toolCallId) {
      preview?.cancel();
      preview = startPreview(sandbox, toolCallId, abortSignal);
    }
    preview.push(code);
  };

  const draw = async (code: string, call?: ToolCallOptions): Promise<RenderOutput> => {
    call?.abortSignal?.throwIfAborted();
    const earlier = preview;
    const isOwn = earlier && earlier.id === call?.toolCallId;
    preview = undefined;
    if (!isOwn) earlier?.cancel();
    const faults: string[] = [];
    let stopWatching: (() => void) | undefined;
    try {
      stopWatching = sandbox.onFault((fault) => faults.push(formatProblem(fault)));
      const { diagnostics } = await (isOwn ? earlier.finish(code) : sandbox.render(code));
      await new Promise((resolve) => setTimeout(resolve, settleMs));
      const text = [...new Set(faults), ...(diagnostics.length ? [formatProblem(diagnostics)] : [])].join("\n\n");
      return { ok: !faults.length, ...(text && { diagnostics: text }) };
    } catch (error) {
      call?.abortSignal?.throwIfAborted();
      return { ok: false, diagnostics: formatProblem(error) };
    } finally {
      stopWatching?.();
    }
  };

  const tool: RenderUiTool = {
    ...declared,
    onInputStart() {
      // A stream that is retried may use the same id again.
      streaming = undefined;
      preview?.cancel();
      preview = undefined;
    },
    onInputDelta(call) {
      if (streaming?.id !== call.toolCallId) streaming = { id: call.toolCallId, read: readCodeField() };
      show(streaming.read(call.inputTextDelta), call);
    },
    onInputPrefix(input, call) {
      const code = (input as Partial<CodeInput> | undefined)?.code;
      if (typeof code === "string") show(code, call);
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

interface Preview {
  id: string;
  push(code: string): void;
  finish(code: string): Promise<Rendered>;
  cancel(): void;
}

function startPreview(sandbox: Screen, id: string, abortSignal: AbortSignal | undefined): Preview {
  const controller = new AbortController();
  const signal = abortSignal ? AbortSignal.any([abortSignal, controller.signal]) : controller.signal;
  let latest = "";
  let sent = "";
  let isWhole = false;
  let wake = () => {};
  signal.addEventListener("abort", () => wake());

  async function* snapshots() {
    while (!signal.aborted && !(isWhole && sent === latest)) {
      if (sent === latest) await new Promise<void>((resolve) => (wake = resolve));
      else yield (sent = latest);
    }
  }
  const push = (code: string) => {
    latest = code;
    wake();
  };
  const rendered = sandbox.renderStream(snapshots(), { snapshots: true, signal });
  // Nobody waits for a preview that is cancelled.
  rendered.catch(() => {});
  return {
    id,
    push,
    finish(code) {
      isWhole = true;
      push(code);
      return rendered;
    },
    cancel: () => controller.abort(),
  };
}
