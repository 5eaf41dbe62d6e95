// Timers and animation frames end with their owner, and a prefix's never start.
import { hasTripped } from "../render/guard.js";
import type { Revision } from "../render/revision.js";
import { acting, caller, ownerIn } from "./caller.js";
import type { Owner } from "./owner.js";
import { noteRunning, yielded } from "./running.js";

type Schedule = (task: unknown, ...rest: unknown[]) => number;
type Cancel = (id: number) => void;

const CANCEL = {
  setTimeout: "clearTimeout",
  setInterval: "clearInterval",
  requestAnimationFrame: "cancelAnimationFrame",
  requestIdleCallback: "cancelIdleCallback",
};

const globals = self as unknown as Record<string, Schedule & Cancel>;

/** The globals that a revision's script sees its own version of, which says whose they are even in a tail call. */
export const SHADOWED = Object.keys(CANCEL).filter((name) => name in self);

/** What each open timer's owner would do to stop it. Timeouts and intervals share their numbers. */
const timeouts = new Map<number, () => void>();

/** When each timeout of generated code is due, and each interval that has yet to tick, on `performance.now()`'s clock. */
export const dueTimes = new Map<number, number>();

const schedulers = SHADOWED.map((name) => {
  const cancelName = CANCEL[name as keyof typeof CANCEL];
  const [schedule, cancel] = [globals[name]!, globals[cancelName]!];
  const open = name.startsWith("set") ? timeouts : new Map<number, () => void>();
  const forget = (id: number) => {
    open.get(id)?.();
    open.delete(id);
    if (open === timeouts) dueTimes.delete(id);
  };

  const scheduleFor = (owner: Owner | null | undefined, task: unknown, rest: unknown[]): number => {
    if (owner === undefined || typeof task !== "function") return schedule(task, ...rest);
    if (!owner || owner.partial) return 0;
    const run = (...args: unknown[]) => {
      if (name === "setInterval") dueTimes.delete(id);
      else forget(id);
      yielded();
      noteRunning(owner.revision.atWork);
      acting.owner = owner;
      try {
        task.apply(self, args);
      } catch (thrown) {
        if (!hasTripped()) throw thrown;
        stop();
      } finally {
        acting.owner = undefined;
      }
    };
    const id = schedule(run, ...rest);
    if (open === timeouts) dueTimes.set(id, performance.now() + (Number(rest[0]) || 0));
    const stop = () => globals[cancelName]!(id);
    open.set(id, owner.defer(stop));
    return id;
  };

  const install = () => {
    globals[name] = (task: unknown, ...rest: unknown[]) => scheduleFor(caller(), task, rest);
    (globals[cancelName] as Cancel) = (id) => {
      forget(id);
      cancel(id);
    };
  };
  return { scheduleFor, install };
});

/** Covers `window.setTimeout` and the like. */
export function trackTimers(): void {
  for (const { install } of schedulers) install();
}

/** The values of `SHADOWED` for one revision. */
export function timersOf(revision: Revision): Schedule[] {
  return schedulers.map(({ scheduleFor }) => (task, ...rest) => {
    const { atWork } = revision;
    noteRunning(atWork);
    return scheduleFor(ownerIn(atWork), task, rest);
  });
}
