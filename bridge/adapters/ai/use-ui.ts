import type { Action } from "../../protocol/look.js";
import { expect, expectShape } from "../../host/expect.js";
import type { Sandbox } from "../../host/screen/types.js";
import {
  expectWatchOptions,
  look,
  type RenderOutput,
  reportOn,
  WATCH_SHAPE,
  type Watched,
  type WatchOptions,
} from "./outcome.js";
import { type InputSchema, inputSchema, type ToolCallOptions } from "./tool.js";

type Screen = Watched & Pick<Sandbox, "act" | "outline">;

const ACTIONS = ["look", "click", "fill", "select", "press", "hover", "scroll"] as const;
const WITH_TEXT = ["fill", "select", "press"];

export interface UseUiInput {
  action: (typeof ACTIONS)[number];
  id?: string;
  text?: string;
}

export interface UseUiToolOptions extends Omit<WatchOptions, "outline"> {
  /** From `mountSandbox`. Left out on a server, where the tool is only declared. */
  sandbox?: Screen;
  description?: string;
}

export interface UseUiTool {
  description: string;
  inputSchema: InputSchema<UseUiInput>;
  execute(input: UseUiInput, options?: ToolCallOptions): Promise<RenderOutput>;
}

const DESCRIPTION =
  "Looks at the user interface that is shown, or does one thing in it as a person would. " +
  "The result is an outline of the screen afterwards, with an id for each control, and any error that was thrown.";

const FIELDS = {
  action: { type: "string", enum: ACTIONS },
  id: { type: "string", description: "An element's id, from the outline. Every action but look needs one." },
  text: {
    type: "string",
    description: "The text to fill in, the option to select, or the key to press, such as Enter.",
  },
};

/** A tool with which a model looks at its screen, and tries it. */
export function useUiTool(options: UseUiToolOptions & { sandbox: Screen }): UseUiTool;
export function useUiTool(options?: UseUiToolOptions): Omit<UseUiTool, "execute">;
export function useUiTool(options: UseUiToolOptions = {}): Omit<UseUiTool, "execute"> | UseUiTool {
  const { outline: _, ...shape } = WATCH_SHAPE;
  expectShape(options, "useUiTool's options", shape);
  expectWatchOptions(options);
  const { sandbox, description = DESCRIPTION } = options;
  const declared = { description, inputSchema: inputSchema<UseUiInput>(FIELDS, ["action"]) };
  if (sandbox === undefined) return declared;
  expect(typeof sandbox?.act === "function", "useUiTool needs a sandbox from mountSandbox.");

  const looking = { ...options, outline: true };
  async function execute({ action, id, text }: UseUiInput, call?: ToolCallOptions): Promise<RenderOutput> {
    const act = async () => {
      if (action !== "look") await sandbox!.act(id!, { [action]: WITH_TEXT.includes(action) ? text : true } as Action);
    };
    const output = await reportOn(sandbox!, act, looking, call?.abortSignal);
    // After a refusal the model needs the screen as it is, to choose again.
    return output.outline ? output : { ...output, ...(await look(sandbox!, looking)) };
  }
  return { ...declared, execute };
}
