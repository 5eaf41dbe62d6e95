import { expect, expectShape } from "../../host/expect.js";
import type { Sandbox } from "../../host/screen/types.js";
import {
  expectWatchOptions,
  type RenderOutput,
  reportOn,
  WATCH_SHAPE,
  type Watched,
  type WatchOptions,
} from "./outcome.js";
import { codeSchema, type CodeTool, type DeclaredTool, type ToolCallOptions } from "./tool.js";

type Screen = Watched & Pick<Sandbox, "applyReply">;

export interface EditUiToolOptions extends WatchOptions {
  /** From `mountSandbox`. Left out on a server, where the tool is only declared. */
  sandbox?: Screen;
  description?: string;
}

export type EditUiTool = CodeTool<RenderOutput, "edits">;

const DESCRIPTION =
  "Changes a part of the user interface that is shown. All the changes are made, or none. " +
  "If the result has diagnostics, mend the changes and call this again.";

const EDITS = `One or more blocks of this form. The text to find must fit in one place only. If the source has several files, put the path on the line above each block.
<<<<<<< SEARCH
the lines as they are now
=======
the lines as they are to be
>>>>>>> REPLACE`;

/** A tool with which a model changes the screen, without writing all of it again. */
export function editUiTool(options: EditUiToolOptions & { sandbox: Screen }): EditUiTool;
export function editUiTool(options?: EditUiToolOptions): DeclaredTool<"edits">;
export function editUiTool(options: EditUiToolOptions = {}): DeclaredTool<"edits"> | EditUiTool {
  expectShape(options, "editUiTool's options", WATCH_SHAPE);
  expectWatchOptions(options);
  const { sandbox, description = DESCRIPTION } = options;
  const declared = { description, inputSchema: codeSchema(EDITS, "edits") };
  if (sandbox === undefined) return declared;
  expect(typeof sandbox?.applyReply === "function", "editUiTool needs a sandbox from mountSandbox.");
  const execute = ({ edits }: { edits: string }, call?: ToolCallOptions) =>
    reportOn(sandbox, (signal) => sandbox.applyReply(edits, { signal }), options, call?.abortSignal);
  return { ...declared, execute };
}
