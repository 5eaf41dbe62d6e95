// `vivarium-oxc`: generated screens in a sandbox.
export {
  CAPABILITY_DENIED,
  ENDPOINT_CLOSED,
  GENERATED_CODE_FAULT,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  RpcError,
  STALE_ELEMENT_REFERENCE,
} from "../protocol/errors.js";
export { DEFAULT_CAPS } from "./rules.js";
export { type FetchOptions, grantFetch } from "./network/fetch.js";
export type { NetworkOptions } from "./network/request.js";
export { grantResources, type ResourceOptions } from "./network/resources.js";
export * from "./ready-made.js";
export { CapabilityRegistry } from "./registry.js";
export { exportHtml, type ExportSourceOptions } from "./screen/export/standalone.js";
export { formatProblem } from "./screen/faults/format.js";
export { formatEditContext } from "./screen/inspect/format-context.js";
export { mountSandbox } from "./screen/mount.js";
export { preload } from "./screen/preload.js";

export const EDIT_CONTEXT_VERSION = "0.2";

export type {
  Diagnostic,
  Edit,
  EditContext,
  Position,
  Range,
  Reply,
  Source,
  SourceInput,
  TransformResult,
} from "../../wasm/js/index.js";
export type { Anchor } from "../protocol/anchor.js";
export type { ConsoleLine } from "../protocol/faults.js";
export type { FaultKind, Theme } from "../protocol/guest.js";
export type { ElementDescriptor, ElementSummary, Rect } from "../protocol/inspect.js";
export type { Action } from "../protocol/look.js";
export type { Api } from "../protocol/renderer.js";
export type * from "./aliases.js";
export type { FrameSource, InlineSources } from "./frame/open.js";
export type { ApprovalRequest, CallContext, CallRecord, Decision } from "./policy.js";
export type { Caps } from "./rules.js";
export type { Profile } from "./profile.js";
export type {
  CapabilityChange,
  CapabilityDescriptor,
  CapabilityGrant,
  CapabilityHandler,
  EventDescriptor,
} from "./registry.js";
export type { FormatContextOptions } from "./screen/inspect/format-context.js";
export type * from "./screen/types.js";
