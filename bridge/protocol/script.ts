// What the host, the frame's relay and a script's worker say to each other. Messages are tuples, which clone fastest.

/** From the host: get ready for another run. */
export const READY = 0;
export const RUN = 1;
export const PING = 2;
export const CALL = 3;
export const LOG = 4;
export const DROPPED = 5;
export const RETURNED = 6;
export const THREW = 7;
/** A call was put off for approval, and the script gets a placeholder. From the worker: it looked at one. */
export const HELD = 8;
/** From the host: end the pass here. The worker answers `HELD`. */
export const STOP = 9;

/** Among a scope's values, it says that the script is codemode's, and holds the script to run ahead of it. */
export const CODEMODE_SET_UP = "$codemodeSetUp";

export interface ScriptError {
  name: string;
  message: string;
  /** In the script's own text, from 1. */
  line?: number;
}

export interface Scope {
  /** The global that holds the tree of functions. The default is `sdk`. */
  root?: string;
  /** More globals. Each is cloned. */
  values?: Record<string, unknown>;
  /** Also makes each top-level name of the tree a global. */
  spread?: boolean;
}

/** What a pass took from outside, other than results. The host only keeps it for the next pass. */
export interface Tape {
  /** Timers, answers and reads of blobs are numbered as they start. This is the order in which they ended. */
  order?: number[];
  /** For each of those, how many had started by then. */
  starts?: number[];
  /** How much of `order` came before the first placeholder. */
  settled?: number;
  clock?: [time: number, reads: number][];
  bytes?: number[];
}

export type RunMessage = [
  type: typeof RUN,
  code: string,
  names: [name: string, positional: boolean | undefined][],
  scope: Scope & { root: string },
  maxLogLines: number,
  maxLogChars: number,
  /** Only under `collect`. */
  tape: Tape | undefined,
];

export type Answer =
  | [type: typeof RETURNED, id: number, value: unknown]
  | [type: typeof THREW, id: number, error: ScriptError]
  | [type: typeof HELD, id: number];

export type ToWorker = RunMessage | Answer | [type: typeof PING] | [type: typeof READY] | [type: typeof STOP];

export type FromWorker =
  | [type: typeof READY | typeof PING]
  | [type: typeof CALL, id: number, fn: string, input: unknown]
  | [type: typeof LOG, level: string, text: string]
  | [type: typeof DROPPED, count: number]
  | [type: typeof RETURNED | typeof THREW | typeof HELD, value: unknown, tape: Tape | undefined];

/**
 * With a source and a port, starts a worker; without, ends it. The relay says false if there is no such worker, which
 * shows that it is alive, and true when a worker fails.
 */
export type ToRelay = [id: number, source?: string];
