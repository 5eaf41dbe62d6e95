// The names that `@vivariumjs/runtime` gives these types, so that a host need only change its import.
import type { Sandbox } from "./screen/types.js";

export type {
  ContextSource as EditContextSource,
  SelectedElement as ElementSelection,
  Untrusted as UntrustedElementData,
} from "../../wasm/js/index.js";
export type { ElementSummary as ElementIdEntry } from "../protocol/inspect.js";
export type { Profile as SandboxProfile } from "./profile.js";
export type { Fault as SandboxFault, Sandbox as SandboxHandle } from "./screen/types.js";

export type SandboxIframeElement = Sandbox["iframe"];
export type SandboxContainerElement = Element;
export type UnmountResult = Awaited<ReturnType<Sandbox["requestUnmount"]>>;
/** The runtime's handle has a `bridge`. Ours has none, and does this part of its work itself. */
export type HostBridge = Pick<Sandbox, "requestUnmount">;
