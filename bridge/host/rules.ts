// What a host may ask of calls: caps, approval and schemas, checked when they are given. policy.ts applies them.
import { expect, expectShape } from "./expect.js";
import { isSchema } from "./schema.js";

export interface Caps {
  /** A whole run, less the time spent waiting for a person. */
  timeoutMs: number;
  /** How long a script may compute without yielding. */
  busyMs: number;
  /** How many calls may be made. */
  maxOps: number;
  /** The input of each call. */
  maxInputBytes: number;
  /** The result of each call, and a script's value. */
  maxOutputBytes: number;
  maxLogLines: number;
  maxLogChars: number;
}

export const DEFAULT_CAPS: Readonly<Caps> = /* @__PURE__ */ Object.freeze({
  timeoutMs: 60_000,
  busyMs: 10_000,
  maxOps: 200,
  maxInputBytes: 1_000_000,
  maxOutputBytes: 1_000_000,
  maxLogLines: 200,
  maxLogChars: 262_144,
});

export function resolveCaps(base: Caps, given: Partial<Caps> = {}): Caps {
  const caps = { ...base };
  expectShape(given, "caps", Object.fromEntries(Object.keys(base).map((key) => [key, "number" as const])));
  for (const key of Object.keys(base) as (keyof Caps)[]) {
    caps[key] = given[key] ?? base[key];
    expect(caps[key] >= 0, `caps.${key} must be 0 or more.`);
  }
  return caps;
}

export function expectApproval(
  approval: { mode?: string; onApproval?: unknown; afterHeld?: unknown },
  modes: string[],
): void {
  expectShape(approval, "approval", { mode: "", onApproval: "function", afterHeld: "" });
  const { mode, onApproval, afterHeld } = approval;
  expect(mode ? modes.includes(mode) : !onApproval, `approval.mode must be one of ${modes.join(", ")}; got ${mode}.`);
  expect(mode !== "pause" || onApproval, 'approval.mode "pause" needs onApproval.');
  if (afterHeld === undefined) return;
  expect(mode === "collect", 'approval.afterHeld needs approval.mode "collect".');
  expect(afterHeld === "continue" || afterHeld === "stop", 'approval.afterHeld must be "continue" or "stop".');
}

export function expectRules(
  rules: Partial<Record<"input" | "output" | "payload" | "approval", unknown>>,
  name: string,
): void {
  const { approval } = rules;
  for (const key of ["input", "output", "payload"] as const)
    expect(rules[key] === undefined || isSchema(rules[key]), `The ${key} of "${name}" must be a Standard Schema.`);
  expect(
    ["undefined", "boolean", "function"].includes(typeof approval),
    `The approval of "${name}" must be a boolean or a function.`,
  );
}

/** A spread alone would lose an `approval` that is inherited, as a class's method or getter is. */
export function copyRules<Given extends { approval?: unknown }>(given: Given): Given {
  const { approval } = given;
  if (approval === undefined || Object.hasOwn(given, "approval")) return { ...given };
  return { ...given, approval: typeof approval === "function" ? approval.bind(given) : approval };
}
