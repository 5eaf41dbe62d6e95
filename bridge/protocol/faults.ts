// What a frame tells of things that go wrong, and of its console.

export type FaultKind = "error" | "unhandledrejection" | "unresponsive" | "blocked" | "warning" | "crash" | "protocol";

/** A place in the code of a linked module. */
export interface StackFrame {
  name: string;
  module: number;
  line: number;
  column: number;
}

export interface GuestFault {
  kind: FaultKind;
  name: string;
  message: string;
  count: number;
  /** What `frames`, `site` and `loops` refer to. */
  revision?: number;
  frames: StackFrame[];
  /** The JSX that was being rendered. */
  site?: number;
  /** What is to blame where no frame is: a top-level `file#Name`, or `#default` for the entry's default export. */
  declaration?: string;
  /** Whether `frames` lead to a call that set state during a render. */
  setsInRender?: boolean;
  /** The guards that ran while time ran out, the least busy first. */
  loops?: { module: number; mark: number }[];
  componentStack?: string;
  /** The revision whose screen cannot go on, since this was thrown while it rendered. */
  crashed?: number;
}

export type ConsoleLevel = "log" | "info" | "warn" | "error" | "debug";

export interface ConsoleLine {
  level: ConsoleLevel;
  text: string;
}
