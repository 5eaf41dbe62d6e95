// The state of a run. Under `collect` it outlives a pass, and it is what a saved run holds.
import type { Scope, Tape } from "../../protocol/script.js";
import { expect, expectShape } from "../expect.js";
import { type CallRecord, type Decision, expectCloneable, type Limit } from "../policy.js";
import { type Caps, expectApproval, resolveCaps } from "../rules.js";
import { newRunId } from "../tasks.js";
import { type FunctionTable, toTable } from "./functions.js";
import type { CollectApproval, LogLine, Outcome, PendingCall, RunHooks, RunOptions, RunReport } from "./types.js";

export interface Run {
  runId: string;
  code: string;
  scope: Scope & { root: string };
  caps: Caps;
  /** Kept with the run, so that a page which restores it need not know. */
  afterHeld?: CollectApproval["afterHeld"];
  /** How many passes have started. */
  pass: number;
  ms: number;
  /** Every call so far, by `seq`. */
  journal: Entry[];
  tape?: Tape | undefined;
  logs: LogLine[];
  logsDropped: number;
}

export interface Entry {
  record: CallRecord;
  /** The last pass that made this call. */
  pass: number;
  /** Under `collect`: the fingerprint of the name and the input, as the script sent them. */
  key?: string | undefined;
  /** Put off for approval, and not run since. `record.input` is what the person is shown. */
  held?: boolean;
  decision?: Decision;
  result?: unknown;
}

export interface Hooks extends Omit<RunHooks, "functions"> {
  table: FunctionTable;
  approval: NonNullable<RunHooks["approval"]>;
  /** Also aborts when the sandbox is disposed. */
  signal: AbortSignal;
}

export const HOOK_SHAPE = {
  functions: "",
  approval: "",
  signal: "object",
  onLog: "function",
  onCall: "function",
} as const;

/** A function with no name is no statement, to the engine or to a transformer. */
const NAMELESS = /^(\s*(?:\/\/.*\r?\n\s*|\/\*(?:[^*]|\*(?!\/))*\*\/\s*)*)(?=(?:async\s+)?function\s*\()/;

export function newRun(caps: Caps): Run {
  const scope = { root: "sdk" };
  return { runId: newRunId(), code: "", scope, caps, pass: 0, ms: 0, journal: [], logs: [], logsDropped: 0 };
}

/** Fills in `run` from its options, or throws. */
export function readOptions(run: Run, options: RunOptions): void {
  expectShape(options, "run's options", { code: "", scope: "", caps: "", ...HOOK_SHAPE });
  const { code, scope = {} } = options;
  expect(typeof code === "string", "code must be a string: the body of an async function.");
  expectShape(scope, "scope", { root: "string", values: "object", spread: "boolean" });
  const { root = "sdk", values = {}, spread } = scope;
  for (const name of [root, ...Object.keys(values)]) {
    expect(/^[\p{IDS}$_][\p{IDC}$]*$/u.test(name), `"${name}" in scope is not an identifier.`);
  }
  expect(!Object.hasOwn(values, root), `"${root}" is both scope.root and in scope.values.`);
  expectCloneable(values, "scope.values");
  // Models often send their code in a Markdown fence. Its lines stay, so that line numbers hold.
  run.code = /^\s*```\w*[ \t]*\r?\n/.test(code) ? code.replace(/```\w*/, "").replace(/```\s*$/, "") : code;
  run.code = run.code.replace(NAMELESS, "$1const main = ");
  run.scope = { root, values: structuredClone(values), spread };
  run.caps = resolveCaps(run.caps, options.caps);
}

export function readHooks({ functions, approval = {}, signal, onLog, onCall }: RunHooks, disposed: AbortSignal): Hooks {
  expectApproval(approval, ["deny", "pause", "collect"]);
  expect(signal === undefined || signal instanceof AbortSignal, "signal must be an AbortSignal.");
  const either = signal ? AbortSignal.any([signal, disposed]) : disposed;
  return { table: toTable(functions), approval, signal: either, onLog, onCall };
}

/** Notes what `approval` says about the whole of a run. What it leaves out stays as it was. */
export function noteApproval(run: Run, { approval }: Hooks): void {
  if (approval.mode === "collect" && approval.afterHeld) run.afterHeld = approval.afterHeld;
}

/** The calls that the latest pass has put off. */
export function heldCalls(run: Run): Entry[] {
  return run.journal.filter((entry) => entry.held && entry.pass === run.pass);
}

export function callIdOf(run: Run, { record }: Entry): string {
  return `${run.runId}:${record.seq}`;
}

/** Copies, so that nothing a host does to them changes what runs. */
export function pendingCalls(run: Run): PendingCall[] {
  return heldCalls(run).map((entry) => {
    const { seq, fn, input } = entry.record;
    return { callId: callIdOf(run, entry), seq, fn, input: structuredClone(input) };
  });
}

export function report({ runId, logs, journal, ms, logsDropped, caps }: Run): RunReport {
  const calls = journal.filter((entry) => !entry.held).map(({ record }) => ({ ...record }));
  return { runId, logs: [...logs], calls, stats: { ms, opsUsed: Math.min(journal.length, caps.maxOps), logsDropped } };
}

export function failed(name: string, message: string, line?: number): Outcome {
  return { status: "error", error: line ? { name, message, line } : { name, message } };
}

export function limited(limit: Limit, message: string): Outcome {
  return { status: "limit", limit, error: { name: "SandboxLimit", message } };
}
