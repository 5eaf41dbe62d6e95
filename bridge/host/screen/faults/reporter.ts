// Tells the host of faults, each at its place in the source.
import type { GuestFault } from "../../../protocol/faults.js";
import { Listeners } from "../../listeners.js";
import { copySource } from "../compiler/build.js";
import { readFault } from "../link/validate.js";
import type { Parts } from "../parts.js";
import type { Revision } from "../render/revisions.js";
import type { Rollback } from "../render/rollback.js";
import type { Fault } from "../types.js";
import { bareFault, hasPlace } from "./bare.js";
import { locateFault } from "./trace.js";

type Recovery = Pick<Rollback, "recover" | "isOvertaken">;

const ROLLED_BACK = " (The edit was rolled back, and the last good screen is showing.)";

export class Reporter {
  readonly listeners = new Listeners<[Fault]>();
  /** Resolves once every fault that has come so far is reported. */
  idle: Promise<unknown> = Promise.resolve();
  /** The same for crashes, which wait for their rollback and so must hold up nothing else. */
  recovered: Promise<unknown> = Promise.resolve();
  readonly #parts: Parts;
  readonly #recovery: Recovery;

  constructor(parts: Parts, recovery: Recovery) {
    this.#parts = parts;
    this.#recovery = recovery;
  }

  /** A finding of the host's own. */
  readonly report = (kind: Fault["kind"], message: string): void => {
    this.listeners.emit({ kind, message, stack: message, count: 1 });
  };

  /** What the frame says has gone wrong. */
  receive(params: unknown): void {
    const { revisions } = this.#parts;
    const fault = readFault(params);
    const crashed = revisions.get(fault.crashed);
    if (crashed && !crashed.hasCrashed) this.#crash(fault, crashed);
    else if (!this.listeners.isEmpty && !isKnown(fault)) this.#tell(this.#locate(fault));
  }

  /** The host hears of a crash when the screen, `source` and the history have gone back, or are known not to. */
  #crash(fault: GuestFault, crashed: Revision): void {
    crashed.hasCrashed = true;
    const located = this.#locate(fault);
    // A rollback would wait for the end of a stream, and is then seldom needed.
    const isToldNow = this.#recovery.isOvertaken(crashed) && !isKnown(fault);
    if (isToldNow) this.#tell(located);
    const told = Promise.all([located, this.#recovery.recover(crashed), this.idle]).then(([placed, isRolledBack]) => {
      const source = copySource(crashed.build.program.source);
      if (isRolledBack)
        this.listeners.emit({ ...placed, message: placed.message + ROLLED_BACK, rolledBack: true, source });
      else if (!isToldNow && !isKnown(fault)) this.listeners.emit(placed);
    });
    if (!isToldNow) this.recovered = Promise.all([this.recovered, told]).then(() => undefined);
  }

  async #locate(fault: GuestFault): Promise<Fault> {
    const { compiler, revisions } = this.#parts;
    const build = hasPlace(fault) && !this.listeners.isEmpty ? revisions.get(fault.revision)?.build : undefined;
    return (await (build && locateFault(fault, build, compiler).catch(() => undefined))) ?? bareFault(fault);
  }

  #tell(located: Promise<Fault>): void {
    const { compiler, connection } = this.#parts;
    // Faults keep their order, and come before the end of their render. But nothing waits for the wasm's download.
    const earlier = compiler.isStarted && this.idle;
    const reported = Promise.all([located, earlier]).then(([placed]) => this.listeners.emit(placed));
    if (earlier) void connection.waitFor(reported);
    this.idle = Promise.all([this.idle, reported]).then(() => undefined);
  }
}

/** A guard has reported the loop that it stopped, before that crashes the screen. */
function isKnown({ crashed, loops }: GuestFault): boolean {
  return crashed !== undefined && !!loops?.length;
}
