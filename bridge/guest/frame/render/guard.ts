// The run-time half of the loop guards. Each loop and function of generated code burns `fuel`, and calls
// `tick` when it is gone. Once code has run too long without yielding, every guard throws until the frame
// has yielded, and `check` at the head of each `catch` and `finally` throws again.
import { reportFault } from "../faults/report.js";
import { RunawayError } from "../faults/runaway.js";
import { noteRunning, onYield } from "../ownership/running.js";
import { frame } from "../state.js";
import type { Code } from "./code.js";
import type { Revision } from "./revision.js";

/** Passes between two looks at the clock. More would be no faster, and would let slow passes overrun. */
const MAX_FUEL = 64;
/** After time is up, this many more passes show which loop is the outermost. */
const SAMPLE_PASSES = 200_000;
const SAMPLE_MS = 40;
/** Each runaway holds the thread for the whole limit, so a screen that keeps doing it is stopped for good. */
const MAX_RUNAWAYS = 3;

interface Guard {
  fuel: number;
  /** `code` is the file that the mark is in, where one guard serves several. */
  tick(mark: number, code?: Code): void;
  check(): void;
}

const now = performance.now.bind(performance);

/** The guards that have ticked since the frame last yielded. */
const running = new Set<Guard>();
let spent = 0;
let lastTick = 0;
let batch = 0;
let samples: Map<string, { module: number; mark: number; passes: number }> | undefined;
let sampled = 0;
let sampleEnd = 0;
let tripped: RunawayError | undefined;

onYield.add(() => {
  for (const guard of running) guard.fuel = 0;
  running.clear();
  tripped = samples = undefined;
  spent = batch = sampled = 0;
});

/** Takes the time since the last tick off the code's account: a library has been starting. */
export function excuse(): void {
  lastTick = now();
}

export function hasTripped(): boolean {
  return !!tripped;
}

export function createGuard(loader: Revision, own: Code): Guard {
  const guard: Guard = {
    fuel: 0,
    check() {
      if (tripped) throw tripped;
    },
    tick(mark, code = own) {
      const revision = loader.atWork;
      if (tripped ?? revision.runaway) throw tripped ?? revision.runaway;
      const limit = frame.setup.loopGuardMs;
      const time = now();
      noteRunning(revision);
      // One long gap is as likely a debugger, or a host that shares this thread, so it counts only in part.
      if (running.size) spent += Math.min(time - lastTick, limit / 3);
      running.add(guard);
      batch = time - lastTick < 2 ? Math.min(batch * 2 + 1, MAX_FUEL) : 0;
      lastTick = time;
      guard.fuel = spent > limit ? 0 : batch;
      if (spent <= limit) return;

      // The gap that went past the limit may have been long, and must not use up the time for sampling.
      if (!samples) sampleEnd = spent + SAMPLE_MS;
      const name = `${code.revision} ${code.file} ${mark}`;
      const sample = (samples ??= new Map()).get(name) ?? { ...placeIn(revision, code, mark), passes: 0 };
      samples.set(name, sample);
      sample.passes++;
      if (++sampled < SAMPLE_PASSES && spent < sampleEnd) return;
      const loops = [...samples.values()].sort((a, b) => a.passes - b.passes || a.mark - b.mark);
      tripped = new RunawayError(revision.id, loops.slice(0, 32), limit);
      ranAway(revision, tripped);
      throw tripped;
    },
  };
  return guard;
}

/** A function that an edit has kept has the marks of its old text. */
function placeIn({ source }: Revision, code: Code, mark: number): { module: number; mark: number } {
  const own = source.indexOf(code);
  if (own >= 0) return { module: own, mark };
  for (const part of code.parts.toSorted((a, b) => b.mark - a.mark)) {
    const module = part.mark <= mark ? source.indexOfPart(part.hash) : -1;
    if (module >= 0) return { module, mark: mark - part.mark + source.list[module]!.code.part(part.hash)!.mark };
  }
  return { module: source.list.length, mark };
}

function ranAway(revision: Revision, error: RunawayError): void {
  if (revision.phase === "live") reportFault("error", error);
  else revision.fail(error);
  if (revision.phase !== "live" || ++revision.runaways >= MAX_RUNAWAYS) revision.runaway = error;
}
