// `vivarium-oxc/script`: runs model-written code that has no UI. It loads no wasm.
export type { Scope, ScriptError } from "../../protocol/script.js";
export { isFunctionName } from "../expect.js";
export {
  type ApprovalRequest,
  type CallContext,
  type CallRecord,
  type Decision,
  type DenyApproval,
  type HandlerContext,
  type Limit,
  type PauseApproval,
  Refusal as SandboxError,
} from "../policy.js";
export { type Caps, DEFAULT_CAPS } from "../rules.js";
export { CapabilityRegistry } from "../registry.js";
export type { StandardSchema } from "../schema.js";
export type * from "./aliases.js";
export { describe, type DescribeOptions } from "./describe.js";
export {
  defineFunctions,
  fromObject,
  type FromObjectOptions,
  type FunctionDefinitions,
  type FunctionEntry,
  type FunctionImpl,
  type Functions,
  type FunctionSource,
} from "./functions.js";
export type { Marks } from "./marks.js";
export { type ToolOutput, toToolOutput } from "./output.js";
export { createSandbox } from "./sandbox.js";
export { restoreRun, SAVED_RUN_VERSION, saveRun } from "./saved.js";
export type * from "./types.js";
