// `vivarium-oxc/ai`: tools for the AI SDK, versions 6 and 7. A tool is a plain object, so nothing imports the SDK.
export {
  type ClientTool,
  type ClientTools,
  clientTools,
  type ClientToolsOptions,
  type Handled,
  type ToolCall,
} from "./ai/client-tools.js";
export { editUiTool, type EditUiTool, type EditUiToolOptions } from "./ai/edit-ui.js";
export { fromTools, type FromToolsOptions } from "./ai/from-tools.js";
export type { RenderOutput } from "./ai/outcome.js";
export { renderUiTool, type RenderUiTool, type RenderUiToolOptions } from "./ai/render-ui.js";
export { runCodeTool, type RunCodeTool, type RunCodeToolOptions } from "./ai/run-code.js";
export type { CodeTool, DeclaredTool, SdkTool } from "./ai/tool.js";
export { type UseUiInput, useUiTool, type UseUiTool, type UseUiToolOptions } from "./ai/use-ui.js";
