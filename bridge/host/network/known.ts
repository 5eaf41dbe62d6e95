// What a sandbox and the grant of resources have to know of each other. A registry may serve many sandboxes.
import type { Diagnostic, Program } from "../../../wasm/js/index.js";
import { LOAD_RESOURCE } from "../../protocol/ready-made.js";
import type { CapabilityRegistry } from "../registry.js";

/** The screen that makes a call, by the call's signal. */
export const programsOfCalls = new WeakMap<AbortSignal, Program>();

/** For each handler of `resources.load`: whether its list has an address. */
export const listsOfGrants = new WeakMap<object, (address: string) => boolean>();

/** A page's diagnostics, without those of images and style sheets that the host loads after all. */
export function withoutGranted(diagnostics: Diagnostic[], registry: CapabilityRegistry): Diagnostic[] {
  const isListed = listsOfGrants.get(registry.getHandler(LOAD_RESOURCE)!);
  const isLoaded = ({ code, message, help }: Diagnostic) =>
    code === "outside-address" && !help?.startsWith("Write that code") && isListed?.(message.split("`")[1]!);
  return diagnostics.filter((diagnostic) => !isLoaded(diagnostic));
}
