import { expect, expectShape } from "../../host/expect.js";
import type { Sandbox } from "../../host/screen/types.js";
import { readCodeField } from "./code-field.js";
import {
  expectWatchOptions,
  type RenderOutput,
  reportOn,
  WATCH_SHAPE,
  type Watched,
  type WatchOptions,
} from "./outcome.js";
import { type Preview, startPreview } from "./preview.js";
import { codeSchema, type CodeTool, type DeclaredTool, type SdkTool, type ToolCallOptions } from "./tool.js";

type Screen = Watched & Pick<Sandbox, "render" | "renderStream"> & Partial<Pick<Sandbox, "kinds">>;

export interface RenderUiToolOptions extends WatchOptions {
  /** From `mountSandbox`. Left out on a server, where the tool is only declared. */
  sandbox?: Screen;
  description?: string;
  /** The kinds of source that the default description offers. By default they are those of the sandbox. */
  kinds?: Sandbox["kinds"];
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
  expectShape(options, "renderUiTool's options", { ...WATCH_SHAPE, kinds: "list" });
  const { sandbox, kinds = sandbox?.kinds ?? ["script"] } = options;
  const isKnown = kinds.length > 0 && kinds.every((kind) => Object.hasOwn(KINDS, kind));
  expect(isKnown, `kinds must list some of ${Object.keys(KINDS).join(", ")}.`);
  const { description = describe(kinds) } = options;
  expectWatchOptions(options);
  const inputSchema = codeSchema(`The whole source${kinds.join() === "script" ? " of the module" : ""}.`, "code");
  if (sandbox === undefined) return { description, inputSchema };
  expect(typeof sandbox?.renderStream === "function", "renderUiTool needs a sandbox from mountSandbox.");

  /** The one call that is being drawn as it streams. */
  let preview: Preview | undefined;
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

  const draw = (code: string, call?: ToolCallOptions) => {
    const earlier = preview;
    const isOwn = earlier && earlier.id === call?.toolCallId && earlier.isLive();
    preview = undefined;
    if (!isOwn) earlier?.cancel();
    return isOwn ? earlier.finish(code) : sandbox.render(code);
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
      return reportOn(sandbox, () => draw(code, call), options, call?.abortSignal).finally(() => executing--);
    },
  };
  return tool;
}
