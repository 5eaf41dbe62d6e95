// Checks the options of `mountSandbox`, and fills in their defaults.
import { checkProfile, sortProfiles } from "../../../wasm/js/check.js";
import { messageOf } from "../../protocol/errors.js";
import type { Theme } from "../../protocol/guest.js";
import { expect, expectShape } from "../expect.js";
import type { Profile } from "../profile.js";
import { CapabilityRegistry } from "../registry.js";
import { type Caps, DEFAULT_CAPS, expectApproval, resolveCaps } from "../rules.js";
import type { SandboxOptions } from "./types.js";

export interface Settings extends SandboxOptions {
  profiles: { all: Profile[]; scripts?: Profile; pages?: Profile };
  registry: CapabilityRegistry;
  requestTimeoutMs: number;
  loopGuardMs: number;
  /** Infinity without a watchdog. */
  unresponsiveMs: number;
  theme: Theme;
  caps: Caps;
}

export function resolveOptions(options: SandboxOptions): Settings {
  expectShape(options, "the options of mountSandbox", {
    registry: "object",
    context: "",
    env: "record",
    profile: "object",
    inlineSources: "object",
    requestTimeoutMs: "number",
    watchdog: "",
    loopGuardMs: "number",
    frame: "object",
    theme: "object",
    height: "",
    title: "string",
    wasm: "",
    worker: "boolean",
    approval: "object",
    caps: "object",
    onCall: "function",
  });
  const { profile, inlineSources, frame, watchdog, height, theme = {}, approval = {} } = options;
  const { registry = new CapabilityRegistry(), requestTimeoutMs = 10_000, loopGuardMs = 2000 } = options;
  expect(typeof registry?.getDescriptor === "function", "registry must be a CapabilityRegistry.");
  const profiles = sortProfiles(profile);
  profiles.all.forEach(expectProfile);
  for (const [name, value] of Object.entries(options.env ?? {}))
    expect(typeof value === "string", `env["${name}"] must be a string.`);
  if (inlineSources) expectShape(inlineSources, "inlineSources", { images: "boolean", media: "boolean" });
  if (frame) {
    expectShape(frame, "frame", { srcdoc: "boolean", url: "" });
    const { srcdoc, url } = frame as { srcdoc?: boolean; url?: unknown };
    expect(
      srcdoc ? !url : url && (typeof url === "string" || url instanceof URL),
      "frame must be { srcdoc: true } or { url }.",
    );
  }
  if (watchdog) expectShape(watchdog, "watchdog", { unresponsiveMs: "number", restore: "boolean" });
  const unresponsiveMs =
    watchdog === false ? Infinity : (watchdog?.unresponsiveMs ?? Math.max(10_000, 5 * loopGuardMs));
  for (const [name, ms] of Object.entries({
    requestTimeoutMs,
    loopGuardMs,
    "watchdog.unresponsiveMs": unresponsiveMs,
  })) {
    expect(ms > 0, `${name} must be more than 0.`);
  }
  expect(
    height === undefined || CSS.supports("height", cssHeight(height)),
    'height must be a number of pixels, a CSS length or "auto".',
  );
  expectTheme(theme);
  expectApproval(approval, ["deny", "pause"]);
  const caps = resolveCaps({ ...DEFAULT_CAPS, maxOps: Infinity }, options.caps);
  const settings = { ...options, profiles, registry, requestTimeoutMs, loopGuardMs, unresponsiveMs, theme, caps };
  try {
    settings.context = structuredClone(options.context ?? null);
  } catch (error) {
    expect(false, `context cannot be sent to the frame: ${messageOf(error)}`);
  }
  return settings;
}

export function expectPath(path: unknown, what: string): void {
  expect(
    typeof path === "string" && /^\/(?![/\\])/.test(path),
    `${what} must start with one slash, as "/orders/7" does.`,
  );
}

export function cssHeight(height: number | string): string {
  return typeof height === "number" ? `${height}px` : height;
}

export function expectTheme(theme: Theme): void {
  expectShape(theme, "theme", { mode: "string", force: "string", tokens: "object" });
  for (const name of ["mode", "force"] as const) {
    expect([undefined, "light", "dark"].includes(theme[name]), `theme.${name} must be "light" or "dark".`);
  }
  for (const [name, value] of Object.entries(theme.tokens ?? {})) {
    expect(typeof value === "string", `theme.tokens["${name}"] must be a string.`);
  }
}

/** A profile may carry more than the sandbox reads, so unknown keys pass. */
function expectProfile(profile: Profile): void {
  const { language, modules } = profile;
  expectShape({ language, modules }, "profile", { language: "string", modules: "object" });
  checkProfile(profile);
}
