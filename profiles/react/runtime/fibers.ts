// Reads React's fiber tree. React is pinned by the profile, and the browser tests cover every field used here.
import type { Place } from "../../../bridge/protocol/renderer.js";
import { type ChartTrail, followChart } from "./charts.js";
import { SLOT } from "./slots.js";
import { type Stamp, stamps } from "./stamps.js";

export interface Fiber {
  tag: number;
  type: unknown;
  /** The type as the element had it, before `memo` or `lazy` was unwrapped. */
  elementType: unknown;
  key: string | null;
  index: number;
  flags: number;
  stateNode: unknown;
  memoizedProps: object;
  pendingProps: object;
  memoizedState: unknown;
  dependencies: { firstContext: ContextRead | null } | null;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  /** Each fiber has a twin, and they take turns at being the committed one. */
  alternate: Fiber | null;
}

interface ContextRead {
  context: unknown;
  memoizedValue: unknown;
  next: ContextRead | null;
}

/** Some of the values of `tag`. */
export const TAG = { class: 1, portal: 4, text: 6, fragment: 7, consumer: 9, forwardRef: 11, memo: 14, offscreen: 22 };

/** What is known on the way down to a fiber. */
interface Trail extends Place {
  /** `listKeys` and `callSites` for whatever lies below. */
  keysBelow: string;
  usesBelow: number[];
  chart?: ChartTrail | undefined;
}

const NONE: number[] = [];
const instances = new WeakMap<Fiber, object>();
let fiberProperty: string | undefined;

export function fiberOf(node: object): Fiber | undefined {
  fiberProperty ??= Object.keys(node).find((name) => name.startsWith("__reactFiber$"));
  return fiberProperty ? (Reflect.get(node, fiberProperty) as Fiber | undefined) : undefined;
}

export function walkFibers(fiber: Fiber, visit: (fiber: Fiber) => void): void {
  visit(fiber);
  for (let child = fiber.child; child; child = child.sibling) walkFibers(child, visit);
}

/** The elements at or below the fibers that the last commit gave to other JSX, as two branches of one shape do. It errs towards more. */
export function reassignedIn(fiber: Fiber, found: Element[] = []): Element[] {
  const { alternate, memoizedProps } = fiber;
  if (alternate && !areAlike(stamps.get(memoizedProps), stamps.get(alternate.memoizedProps))) {
    walkFibers(fiber, ({ stateNode }) => stateNode instanceof Element && found.push(stateNode));
  } else for (let child = fiber.child; child; child = child.sibling) reassignedIn(child, found);
  return found;
}

/** React adds some 170 listeners to each root, all bound functions. */
export function isListening(target: EventTarget | undefined, listener: unknown): boolean {
  const isBound = typeof listener === "function" && listener.name.startsWith("bound ");
  return isBound && target instanceof Element && Object.keys(target).some((key) => key.startsWith("_reactListening"));
}

/** A function that gives the committed one of a fiber and its twin. It is good only until the next commit. */
export function committedTwins(): (fiber: Fiber) => Fiber {
  const committed = new Set<Fiber>();
  const scanned = new Set<Fiber>();

  const committedTwin = (fiber: Fiber): Fiber => {
    if (!fiber.alternate || committed.has(fiber)) return fiber;
    if (!fiber.return) return (fiber.stateNode as { current?: Fiber } | null)?.current ?? fiber;
    const parent = committedTwin(fiber.return);
    if (!scanned.has(parent)) for (let child = parent.child; child; child = child.sibling) committed.add(child);
    scanned.add(parent);
    return committed.has(fiber) ? fiber : fiber.alternate;
  };
  return committedTwin;
}

export function locator(): (element: Element) => Place | undefined {
  const trails = new Map<Fiber, Trail | undefined>();
  const committedTwin = committedTwins();

  // Finding the committed twin takes a scan of its siblings, so it is done only when the twins disagree.
  const stampOf = (fiber: Fiber) => {
    const stamp = stamps.get(fiber.memoizedProps);
    const agree = !fiber.alternate || areAlike(stamp, stamps.get(fiber.alternate.memoizedProps));
    return agree ? stamp : stamps.get(committedTwin(fiber).memoizedProps);
  };

  const trailTo = (fiber: Fiber | null | undefined): Trail | undefined => {
    if (!fiber) return undefined;
    if (trails.has(fiber)) return trails.get(fiber);
    const [up, stamp] = [trailTo(fiber.return), stampOf(fiber)];
    const trail = extend(up, fiber, stamp);
    const chart = trail && followChart(up?.chart, fiber, trail.path, stamp?.site);
    if (chart) Object.assign(trail, { chart, name: chart.name });
    trails.set(fiber, trail);
    return trail;
  };
  return (element) => trailTo(fiberOf(element));
}

function areAlike(a: Stamp | undefined, b: Stamp | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const [first, second] = [a.scope?.owners ?? NONE, b.scope?.owners ?? NONE];
  return a.site === b.site && first.length === second.length && first.every((site, at) => site === second[at]);
}

function extend(up: Trail | undefined, fiber: Fiber, stamp: Stamp | undefined): Trail | undefined {
  const step = `/${fiber.key ?? fiber.index}`;
  const keysBelow = (up?.keysBelow ?? "") + listKeyOf(fiber);
  // `memo` hands the same props to the fiber inside it.
  if (!stamp || (typeof fiber.type !== "string" && fiber.return?.memoizedProps === fiber.memoizedProps)) {
    return up && { ...up, keysBelow, inside: up.inside + step, path: up.path + step };
  }
  const { site, scope } = stamp;
  const callSites = up?.usesBelow ?? NONE;
  const instance = instances.get(fiber) ?? instances.get(fiber.alternate!) ?? {};
  instances.set(fiber, instance);
  return {
    site,
    listKeys: keysBelow,
    inside: "",
    path: `${up?.path ?? ""}${step}:${site}`,
    owners: scope?.owners ?? NONE,
    callSites,
    instance,
    component: scope?.name ?? up?.component,
    keysBelow,
    usesBelow: typeof fiber.type === "string" ? callSites : [site, ...callSites],
  };
}

/** A key that says which item this is. `Children.map` adds positions to keys, as in `.1:$id`. */
function listKeyOf({ key }: Fiber): string {
  const own = key?.[0] === "." ? /\$([^$]*)$/.exec(key)?.[1] : key;
  return own === null || own === undefined || own[0] === SLOT ? "" : `\n${own}`;
}
