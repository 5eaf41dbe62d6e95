// The source's effects. Each owns what it starts, and that stops when an edit changes or removes the effect.
import type { Kernel } from "../../../../bridge/protocol/guest.js";
import type { Activity, LineageView, RevisionView } from "../../../../bridge/protocol/renderer.js";
import { effectFailed } from "../errors.js";
import { fiberOf, lastEffect } from "../internals.js";
import { rendering, type Scope } from "../stamps.js";
import { edit } from "./edit.js";
import { type Lookup, noteReads, watchElements } from "./refs.js";
import { asWritten, flagsInRender } from "./succession.js";

type Effect = () => void | (() => void);
type EffectHook = (effect: Effect, deps?: readonly unknown[]) => void;
type Ref = { current: unknown };

/** One effect of one mounted component. */
interface Life {
  activity?: Activity | undefined;
  /** Runs the code of its last render. */
  start(): void;
  /** Set from a run until its cleanup. */
  stop?: (() => void) | undefined;
  /** Whether its last render has React run it again. */
  runsAgain: boolean;
  /** The component's flags, and the earlier value of each that this effect has set, as one does that runs only once. */
  flags: Ref[];
  flipped: Map<Ref, unknown>;
}

const kernel = require("vivarium/kernel") as Kernel;
const lives = new WeakMap<object, Life>();
/** The effect that added a node by hand, as the activity which it had then. */
const drawnBy = new WeakMap<Node, Activity>();
const ended = new WeakSet<Activity>();
/** The running effects that have looked for elements, and how to look again. */
const lookers = new Map<Life, Lookup[]>();

/** `useEffect` or one of its kin, for the code of one lineage. */
export function effectHook(useHook: EffectHook, lineage: LineageView): EffectHook {
  const useWritten = asWritten(useHook);
  return (run, deps) => {
    const { scope } = rendering;
    let life: Life;
    const start = () => runEffect(run, life, lineage, scope);
    const create = () => (lineage.current.partial ? undefined : (start(), () => life.stop?.()));
    useWritten(create, deps);
    const effect = lastEffect(create);
    if (!effect) return;
    life = lives.get(effect.identity) ?? { start, runsAgain: true, flags: flagsInRender(), flipped: new Map() };
    lives.set(effect.identity, Object.assign(life, { start, runsAgain: effect.willRun }));
  };
}

/**
 * Call it before an edit is committed, and what it returns afterwards. An unchanged effect that works on an element
 * starts again if the edit has put another there, as it does when it wraps a canvas or adds a section to be revealed.
 */
export function followElements(revision: RevisionView): () => void {
  const checks = Array.from(lookers, ([life, lookups]) => {
    return { life, lookups, hasNew: watchElements(() => lookups.flatMap((look) => look())) };
  });
  return () => {
    for (const { life } of checks.filter(({ life, lookups, hasNew }) => lookers.get(life) === lookups && hasNew())) {
      for (const step of [() => life.stop!(), () => life.start()]) {
        try {
          step();
        } catch (thrown) {
          revision.fail(thrown);
        }
      }
    }
  };
}

function runEffect(run: () => unknown, life: Life, lineage: LineageView, scope: Scope | undefined): void {
  const activity = (life.activity ??= lineage.activity());
  const guarded = (step: () => unknown, lookups?: Lookup[]) => {
    try {
      return activity.run(step, lookups);
    } catch (thrown) {
      return effectFailed(thrown, scope, lineage.current);
    }
  };
  life.runsAgain = false;
  const flags = life.flags.map(({ current }) => current);
  const observer = kernel.adopt(new MutationObserver(() => {}));
  observer.observe(document.body, { subtree: true, childList: true });
  const lookups: Lookup[] = [];
  let cleanup: unknown;
  try {
    cleanup = noteReads(lookups, () => guarded(run, lookups));
    replaceDrawings(observer.takeRecords(), activity);
  } finally {
    observer.disconnect();
  }
  life.flags.forEach((flag, at) => {
    if (flag.current !== flags[at] && !life.flipped.has(flag)) life.flipped.set(flag, flags[at]);
  });

  if (lookups.length) lookers.set(life, lookups);
  life.stop = () => {
    life.stop = undefined;
    lookers.delete(life);
    try {
      // An async effect returns a promise, which is no cleanup.
      if (typeof cleanup === "function") guarded(cleanup as () => unknown);
    } finally {
      if (edit.committing && !life.runsAgain) end(life, activity);
    }
  };
}

function end(life: Life, activity: Activity): void {
  activity.end();
  ended.add(activity);
  life.activity = undefined;
  // What takes its place has not run yet, and must not be told that it has.
  for (const [flag, before] of life.flipped) flag.current = before;
  life.flipped.clear();
}

/** An effect that draws into a container and never cleans up would draw once more for each edit to it. */
function replaceDrawings(records: MutationRecord[], activity: Activity): void {
  const containers = new Set<Node>();
  for (const { target, addedNodes } of records) {
    for (const node of addedNodes) {
      if (!(node instanceof Element) || fiberOf(node) || !fiberOf(target)) continue;
      drawnBy.set(node, activity);
      containers.add(target);
    }
  }
  for (const container of containers) {
    for (const node of Array.from(container.childNodes)) if (ended.has(drawnBy.get(node)!)) node.remove();
  }
}
