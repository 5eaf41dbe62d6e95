import type { Scope, ScriptError } from "../../protocol/script.js";
import type { FrameSource } from "../frame/open.js";
import type { CallContext, CallRecord, Decision, DenyApproval, Limit, PauseApproval } from "../policy.js";
import type { Caps } from "../rules.js";
import type { FunctionSource } from "./functions.js";

/** The part of `createTransformer()`'s result that scripts use. */
export interface ScriptTransformer {
  transformScript(code: string): {
    ok: boolean;
    code: string | null;
    diagnostics: { message: string; range?: { start: { line: number; offset?: number } } | null }[];
  };
}

export interface SandboxOptions {
  /** `{ srcdoc: true }`, the default, or the `{ url }` of a served frame. */
  frame?: FrameSource;
  /** For every run. A run's own `caps` win. */
  caps?: Partial<Caps>;
  /** Boots now, and keeps a fresh worker waiting for the next run. */
  warm?: boolean;
  /** False keeps a worker for as long as its runs succeed. A script can then change the built-ins of later ones. */
  workerPerRun?: boolean;
  bootTimeoutMs?: number;
  /** Where the hidden frame goes. The default is the body. */
  container?: Element;
  /** Lets scripts be TypeScript. */
  transformer?: ScriptTransformer | Promise<ScriptTransformer>;
}

export interface Sandbox {
  /** `idle` has no frame: not yet, or not since one was lost. The next run opens one. */
  readonly state: "idle" | "booting" | "ready" | "running" | "disposed";
  /** Boots, or rejects with why it cannot. Await it, with or without calling it. */
  readonly ready: (() => Promise<void>) & Pick<Promise<void>, "then" | "catch">;
  /** Never rejects. Runs take turns. */
  run(options: RunOptions): Promise<RunResult>;
  /** Ends every run as `aborted`, and removes the frame. */
  dispose(): void;
}

/** What belongs to the page and not to the run, and so is given again when a saved run is restored. */
export interface RunHooks {
  functions?: FunctionSource;
  approval?: DenyApproval | PauseApproval | CollectApproval;
  signal?: AbortSignal;
  onLog?(line: LogLine): void;
  /** Hears of each call once, when it has ended, refused ones included. */
  onCall?(record: CallRecord): void;
}

export interface RunOptions extends RunHooks {
  /** The body of an async function. */
  code: string;
  scope?: Scope;
  caps?: Partial<Caps>;
}

/** Marked calls are put off and shown together. With `onApproval`, the run goes on by itself after each answer. */
export interface CollectApproval {
  mode: "collect";
  /**
   * What an unmarked call does once a marked one has been put off. `"continue"`, the default, runs it at once.
   * `"stop"` ends the pass there, so that it runs only if the script still makes it after the answers.
   */
  afterHeld?: "continue" | "stop";
  onApproval?(pending: PendingCall[], context: CallContext): Decisions | Promise<Decisions>;
}

export interface PendingCall {
  callId: string;
  seq: number;
  fn: string;
  input: unknown;
}

/** The lists hold `callId`s. A call in neither is rejected. */
export type Decisions = { all: Decision } | { approve?: string[]; reject?: string[] };

export interface LogLine {
  level: "log" | "info" | "warn" | "error" | "debug";
  text: string;
  /** On the clock of `stats.ms`. */
  at: number;
}

export type Outcome =
  | { status: "ok"; value: unknown }
  | { status: "error"; error: ScriptError }
  | { status: "limit"; limit: Limit; error: ScriptError }
  | { status: "aborted" };

export interface RunReport {
  runId: string;
  logs: LogLine[];
  calls: CallRecord[];
  /** `ms` leaves out the queue, the boot and the time spent waiting for a person. */
  stats: { ms: number; opsUsed: number; logsDropped: number };
}

export interface PendingResult extends RunReport {
  status: "pending";
  pending: PendingCall[];
  /** Runs the script again with these answers. Only the first valid call counts; later ones get its result. */
  resume(decisions: Decisions): Promise<RunResult>;
}

export type RunResult = (RunReport & Outcome) | PendingResult;
