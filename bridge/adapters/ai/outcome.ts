// What a model is told once it has changed the screen, or acted on it.
import { expect } from "../../host/expect.js";
import { formatProblem } from "../../host/screen/faults/format.js";
import { sleep } from "../../host/screen/link/waiting.js";
import type { RenderResult, Sandbox } from "../../host/screen/types.js";
import { ignore, unlessAborted } from "../../host/tasks.js";

export type Watched = Pick<Sandbox, "onFault"> & Partial<Pick<Sandbox, "settled" | "outline" | "findings">>;

export interface WatchOptions {
  /** How long the new screen must be at rest, with no fault, before the model is answered. The default is 100. */
  settleMs?: number;
  /** How much longer to wait for a screen that is loading its data. The default is 5,000. */
  loadMs?: number;
  /** Whether the model is given the screen's outline. */
  outline?: boolean;
  /** Whether it is told what is plainly wrong with how the screen looks. */
  findings?: boolean;
}

export const WATCH_SHAPE = {
  sandbox: "",
  description: "string",
  settleMs: "number",
  loadMs: "number",
  outline: "boolean",
  findings: "boolean",
} as const;

export interface RenderOutput {
  ok: boolean;
  /** Errors, faults or warnings, as text that a model can act on. */
  diagnostics?: string;
  outline?: string;
  findings?: string;
}

type Change = (signal: AbortSignal) => Promise<Partial<Pick<RenderResult, "diagnostics">> | void>;

/** One step may make several calls, to several tools. Each has the screen to itself until it has been answered. */
const queues = new WeakMap<object, Promise<unknown>>();

export function expectWatchOptions({ loadMs = 0 }: WatchOptions): void {
  expect(loadMs >= 0, "loadMs must be 0 or more.");
}

/** Makes a change in its turn, and says what came of it. */
export function reportOn(
  sandbox: Watched,
  change: Change,
  options: WatchOptions,
  signal = new AbortController().signal,
) {
  const output = (queues.get(sandbox) ?? Promise.resolve()).then(() => report(sandbox, change, options, signal));
  queues.set(sandbox, output.catch(ignore));
  return output;
}

async function report(
  sandbox: Watched,
  change: Change,
  options: WatchOptions,
  signal: AbortSignal,
): Promise<RenderOutput> {
  signal.throwIfAborted();
  const faults: string[] = [];
  let onFault!: () => void;
  const faulted = new Promise<void>((resolve) => (onFault = resolve));
  let stopWatching: (() => void) | undefined;
  try {
    stopWatching = sandbox.onFault((fault) => (faults.push(formatProblem(fault)), onFault()));
    const { diagnostics = [] } = (await change(signal)) ?? {};
    await unlessAborted(watch(sandbox, faulted, options), signal);
    const text = [...new Set(faults), ...(diagnostics.length ? [formatProblem(diagnostics)] : [])].join("\n\n");
    return { ok: !faults.length, ...(text && { diagnostics: text }), ...(await look(sandbox, options)) };
  } catch (error) {
    signal.throwIfAborted();
    return { ok: false, diagnostics: formatProblem(error) };
  } finally {
    stopWatching?.();
  }
}

/** A frame that cannot be looked at has reported its fault. */
export async function look(
  sandbox: Watched,
  options: WatchOptions,
): Promise<Pick<RenderOutput, "outline" | "findings">> {
  const outline = options.outline && (await sandbox.outline?.().catch(ignore));
  const findings = (options.findings && (await sandbox.findings?.().catch(ignore))) || [];
  return { ...(outline && { outline }), ...(findings.length > 0 && { findings: formatProblem(findings) }) };
}

/** Until the screen is at rest, or a moment after its first fault. */
function watch(
  sandbox: Watched,
  faulted: Promise<void>,
  { settleMs = 100, loadMs = 5000, outline, findings }: WatchOptions,
) {
  const still = !!(outline || findings);
  const quietMs = Math.max(settleMs || 0, 0);
  const settled = sandbox.settled?.({ quietMs, timeoutMs: quietMs + loadMs, still }) ?? sleep(quietMs);
  // A frame that is lost reports its fault just after it has failed this wait.
  const rested = settled.catch((error) => Promise.race([faulted, sleep(0).then(() => Promise.reject(error))]));
  return Promise.race([rested, faulted.then(() => sleep(quietMs))]);
}
