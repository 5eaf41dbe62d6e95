// Stand-ins for the browser features that a sandboxed frame lacks. They are conveniences, not guards:
// the boundary holds whether or not generated code undoes them.
import type { Kernel } from "../../../protocol/guest.js";

/** Runs once at boot, before any library. */
export function installStandins(kernel: Kernel): void {
  addEventListener("securitypolicyviolation", ({ blockedURI }) => kernel.report("blocked", `${blockedURI} is blocked.`));
}
