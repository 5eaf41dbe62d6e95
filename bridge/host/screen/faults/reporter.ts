// Tells the host of faults, each at its place in the source.
import { Listeners } from "../../listeners.js";
import { readFault } from "../link/validate.js";
import type { Parts } from "../parts.js";
import type { Fault } from "../types.js";
import { bareFault, hasPlace } from "./bare.js";
import { locateFault } from "./trace.js";

export class Reporter {
  readonly listeners = new Listeners<[Fault]>();
  /** Resolves once every fault that has come so far is reported. */
  idle: Promise<unknown> = Promise.resolve();
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A finding of the host's own. */
  readonly report = (kind: Fault["kind"], message: string): void => {
    this.listeners.emit({ kind, message, stack: message, count: 1 });
  };

  /** What the frame says has gone wrong. */
  receive(params: unknown): void {
    if (this.listeners.isEmpty) return;
    const { compiler, connection, revisions } = this.#parts;
    const fault = readFault(params);
    const build = hasPlace(fault) ? revisions.get(fault.revision)?.build : undefined;
    const traced = build && locateFault(fault, build, compiler).catch(() => undefined);
    // Faults keep their order, and come before the end of their render. But nothing waits for the wasm's download.
    const earlier = compiler.isStarted && this.idle;
    const reported = Promise.all([traced, earlier]).then(([placed]) => this.listeners.emit(placed ?? bareFault(fault)));
    if (earlier) void connection.waitFor(reported);
    this.idle = Promise.all([this.idle, reported]).then(() => undefined);
  }
}
