// What the adapters for scripts have in common.
import { expect, expectShape, type Shape } from "../host/expect.js";
import { DEFAULT_CAPS, expectApproval, resolveCaps } from "../host/rules.js";
import { notify } from "../host/tasks.js";
import type { RunOptions, RunResult, Sandbox } from "../host/script/types.js";

/** Passed to every run. */
export interface AdapterOptions extends Pick<RunOptions, "approval" | "caps" | "signal" | "onLog" | "onCall"> {
  /** Gets each whole result, of which the model sees only a part. */
  onResult?(result: RunResult): void;
}

/** Refuses bad options now, since at run time only the model would hear of them. */
export function expectAdapterOptions(options: AdapterOptions, owner: string, more: Shape): void {
  const hooks = { onLog: "function", onCall: "function", onResult: "function" } as const;
  expectShape(options, `${owner}'s options`, { approval: "", caps: "", signal: "", ...hooks, ...more });
  expect(options.signal === undefined || options.signal instanceof AbortSignal, "signal must be an AbortSignal.");
  expectApproval(options.approval ?? {}, ["deny", "pause", "collect"]);
  resolveCaps(DEFAULT_CAPS, options.caps);
}

export function expectSandbox(sandbox: Sandbox | undefined, owner: string): void {
  expect(typeof sandbox?.run === "function", `${owner} needs a sandbox from createSandbox.`);
}

export async function runWith(sandbox: Sandbox, options: AdapterOptions, run: RunOptions): Promise<RunResult> {
  const { approval, caps, onLog, onCall, onResult } = options;
  const signal = AbortSignal.any([options.signal, run.signal].filter((each) => each !== undefined));
  const result = await sandbox.run({ approval, caps, onLog, onCall, ...run, signal });
  void notify(onResult, result);
  return result;
}
