// The names that `@faustine-ai/browser-sandbox` gives these types, so that a host need only change its import.
import type { PauseApproval } from "../policy.js";
import type { CollectApproval, LogLine, RunHooks, RunReport, Sandbox } from "./types.js";

export type { FrameSource as FrameOptions } from "../frame/open.js";
export type { Limit as LimitKind } from "../policy.js";
export type { Functions as FunctionMap } from "./functions.js";

export type ApprovalOptions = NonNullable<RunHooks["approval"]>;
export type OnCallApproval = PauseApproval["onApproval"];
export type OnBatchApproval = NonNullable<CollectApproval["onApproval"]>;
export type RunStats = RunReport["stats"];
export type SandboxState = Sandbox["state"];
export type LogLevel = LogLine["level"];

/** The names of the errors that the sandbox itself gives. */
export type SandboxErrorName =
  | "InvalidRun"
  | "SandboxUnavailable"
  | "UnknownFunction"
  | "InvalidInput"
  | "CloneError"
  | "ApprovalRejected"
  | "BadDecision"
  | "ReplayMismatch"
  | "SandboxLimit";
