// Turns what goes wrong in the frame into faults for the host, with repeats folded.
import { ENDPOINT_CLOSED, messageOf, RpcError } from "../../../protocol/errors.js";
import type { FaultKind } from "../../../protocol/guest.js";
import { FRAME_COUNT, type GuestFault, MESSAGE_LIMIT } from "../../../protocol/messages.js";
import { tell } from "../link.js";
import type { Revision } from "../render/revision.js";
import { scriptErrors } from "../render/scripts.js";
import { frame, later, revisions } from "../state.js";
import { RunawayError } from "./runaway.js";
import { stackOfThrow } from "./throws.js";
import { trace } from "./trace.js";

const FIRST_FOLD_MS = 1000;
const MAX_DISTINCT = 200;
const FAULTS_PER_SECOND = 20;

/** For each fault so far: how often it has happened, and how long its next repeats are gathered for. */
const folded = new Map<string, { count: number; waitMs: number; isWaiting: boolean }>();
let sentThisSecond = 0;

/** The element whose handler made a call that failed. WebKit's tail calls can leave no other trace of it. */
export const handlerTargets = new WeakMap<object, EventTarget>();

/** The default export is neither a component nor `mount`. No code threw it, so that export is blamed. */
export class EntryError extends TypeError {}

interface Circumstances {
  /** Whose fault it is, if its stack does not say. */
  revision?: Revision | undefined;
  /** Stands in for the stack of something that has none. */
  place?: string;
  target?: unknown;
  message?: string;
  /** Whether it has stopped the screen of `revision`. */
  isCrash?: boolean;
}

/** While a page loads, its errors wait here until it is known whether they fail the render. */
export const holding: { take?: typeof reportFault | undefined } = {};

export function describeFault(kind: FaultKind, thrown: unknown, circumstances: Circumstances = {}): GuestFault {
  const isError = thrown instanceof Error;
  const explained =
    (frame.renderer ?? frame.pages)?.explain(thrown, circumstances.target ?? handlerTargets.get(thrown as object)) ??
    {};
  const stacks = [explained.updateStack, isError && thrown.stack, stackOfThrow(thrown), circumstances.place];
  const { frames = [], revision: blamed } =
    stacks.map((stack) => trace(`${stack}`, circumstances.revision)).find(Boolean) ?? {};
  const runaway = thrown instanceof RunawayError ? thrown : undefined;
  const revision = runaway?.revision ?? blamed ?? (circumstances.revision ?? frame.loading ?? frame.visible)?.id;
  return {
    kind,
    name: isError && !circumstances.message ? String(thrown.name) : "",
    message: (circumstances.message ?? explained.message ?? messageOf(thrown)).slice(0, MESSAGE_LIMIT),
    count: 1,
    revision,
    frames: frames.slice(0, FRAME_COUNT),
    site: revisions.get(revision!)?.source.siteOf(explained.site),
    declaration: thrown instanceof EntryError ? "#default" : explained.declaration,
    setsInRender: !!explained.updateStack,
    loops: runaway?.loops,
    componentStack: explained.componentStack?.slice(0, MESSAGE_LIMIT),
    crashed: circumstances.isCrash ? circumstances.revision?.id : undefined,
  };
}

export function reportFault(kind: FaultKind, thrown: unknown, circumstances?: Circumstances): void {
  if (holding.take && (kind === "error" || kind === "unhandledrejection"))
    return holding.take(kind, thrown, circumstances);
  const fault = describeFault(kind, thrown, circumstances);
  const revision = revisions.get(fault.revision!);
  // A prefix is expected to go wrong, and what is left of a closed revision is no concern of the screen's.
  if (revision ? revision.partial : fault.revision && kind !== "error") return;

  const [top] = fault.frames;
  const key = [fault.revision, fault.crashed, kind, fault.message, top?.line, top?.column].join();
  const repeat = folded.get(key);
  if (!repeat) {
    if (folded.size >= MAX_DISTINCT) folded.delete(folded.keys().next().value!);
    if (send(fault)) folded.set(key, { count: 1, waitMs: FIRST_FOLD_MS, isWaiting: false });
    return;
  }
  repeat.count++;
  if (repeat.isWaiting) return;
  repeat.isWaiting = true;
  later(() => {
    repeat.isWaiting = false;
    repeat.waitMs *= 2;
    if (revision?.phase !== "closed") send({ ...fault, count: repeat.count });
  }, repeat.waitMs);
}

/** Reports what generated code threw, unless the host has heard of it another way. */
export function reportThrown(kind: FaultKind, thrown: unknown, circumstances?: Circumstances): void {
  const isKnown =
    thrown instanceof RunawayError ||
    (thrown instanceof RpcError && thrown.code === ENDPOINT_CLOSED) ||
    (thrown instanceof Error && Reflect.get(thrown, "vivariumReported"));
  if (!isKnown || circumstances?.isCrash) reportFault(kind, thrown, circumstances);
}

function send(fault: GuestFault): boolean {
  if (!sentThisSecond++) later(() => (sentThisSecond = 0), 1000);
  // The host acts on a crash, so other faults must not crowd it out.
  if (sentThisSecond > FAULTS_PER_SECOND && !fault.crashed) return false;
  tell("fault", fault);
  return true;
}

export function watchFaults(): void {
  // Enough to reach generated code from the depths of a library.
  Error.stackTraceLimit = 30;

  // A renderer may catch what a handler throws and pass it here, while the event still says whose handler it was.
  let target: unknown;
  const { reportError } = self;
  self.reportError = (thrown) => {
    target = self.event?.target;
    reportError(thrown);
    target = undefined;
  };

  addEventListener("error", (event) => {
    if (!(event instanceof ErrorEvent)) return;
    for (const claim of scriptErrors) claim(event);
    // A ResizeObserver that needs a second frame has not failed.
    if (event.defaultPrevented || (!event.error && event.message?.startsWith("ResizeObserver loop"))) return;
    const place = `@${event.filename}:${event.lineno}:${event.colno || 1}`;
    reportThrown("error", event.error ?? event.message, { place, target });
  });
  addEventListener("unhandledrejection", (event) => reportThrown("unhandledrejection", event.reason));
}
