// Where an element comes from, as the stamps on the fibers above it tell.
import type { Place } from "../../../bridge/protocol/renderer.js";
import { type ChartTrail, followChart } from "./charts.js";
import {
  committedTwins,
  type Fiber,
  fiberOf,
  firstChildOf,
  indexOf,
  instanceOf,
  keyOf,
  nextOf,
  parentOf,
  propsOf,
  twinOf,
  typeOf,
} from "./internals.js";
import { ownKey, rearranged } from "./siblings.js";
import { type Stamp, stamps } from "./stamps.js";

/** What is known on the way down to a fiber. */
interface Trail extends Place {
  /** `listKeys` and `callSites` for whatever lies below. */
  keysBelow: string;
  usesBelow: number[];
  chart?: ChartTrail | undefined;
}

const NONE: number[] = [];
const instances = new WeakMap<Fiber, object>();

export function walkFibers(fiber: Fiber, visit: (fiber: Fiber) => void): void {
  visit(fiber);
  for (let child = firstChildOf(fiber); child; child = nextOf(child)) walkFibers(child, visit);
}

/**
 * The elements at or below the fibers that the last commit gave to other JSX, as two branches of one shape do, and
 * those that it put in other positions.
 */
export function reassignedIn(top: Fiber, found: Element[] = []): Element[] {
  if (!rearranged.delete(top) && agreesWithTwin(top)) {
    for (let child = firstChildOf(top); child; child = nextOf(child)) reassignedIn(child, found);
  } else {
    walkFibers(top, (fiber) => {
      const node = instanceOf(fiber);
      if (node instanceof Element) found.push(node);
    });
  }
  return found;
}

export function locator(): (element: Element) => Place | undefined {
  const trails = new Map<Fiber, Trail | undefined>();
  const committedTwin = committedTwins();

  // Finding the committed twin takes a scan of its siblings, so it is done only when the twins disagree.
  const shownOf = (fiber: Fiber) => (agreesWithTwin(fiber) ? fiber : committedTwin(fiber));

  const trailTo = (fiber: Fiber | null | undefined): Trail | undefined => {
    if (!fiber) return undefined;
    if (trails.has(fiber)) return trails.get(fiber);
    const shown = shownOf(fiber);
    const [up, stamp] = [trailTo(parentOf(fiber)), stamps.get(propsOf(shown))];
    const trail = extend(up, shown, stamp);
    const chart = trail && followChart(up?.chart, fiber, trail.path, stamp?.site);
    if (chart) Object.assign(trail, { chart, name: chart.name });
    trails.set(fiber, trail);
    return trail;
  };
  return (element) => trailTo(fiberOf(element));
}

function agreesWithTwin(fiber: Fiber): boolean {
  const twin = twinOf(fiber);
  return !twin || (stepOf(fiber) === stepOf(twin) && isSameJsx(stamps.get(propsOf(fiber)), stamps.get(propsOf(twin))));
}

function stepOf(fiber: Fiber): string | number {
  return keyOf(fiber) ?? indexOf(fiber);
}

export function isSameJsx(a: Stamp | undefined, b: Stamp | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const [first, second] = [a.scope?.owners ?? NONE, b.scope?.owners ?? NONE];
  return a.site === b.site && first.length === second.length && first.every((site, at) => site === second[at]);
}

function extend(up: Trail | undefined, fiber: Fiber, stamp: Stamp | undefined): Trail | undefined {
  const step = `/${stepOf(fiber)}`;
  const isTag = typeof typeOf(fiber) === "string";
  const parent = parentOf(fiber);
  const keysBelow = (up?.keysBelow ?? "") + listKeyOf(fiber);
  // `memo` hands the same props to the fiber inside it.
  if (!stamp || (!isTag && parent && propsOf(parent) === propsOf(fiber))) {
    return up && { ...up, keysBelow, inside: up.inside + step, path: up.path + step };
  }
  const { site, scope } = stamp;
  const callSites = up?.usesBelow ?? NONE;
  const instance = instances.get(fiber) ?? instances.get(twinOf(fiber)!) ?? {};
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
    usesBelow: isTag ? callSites : [site, ...callSites],
  };
}

function listKeyOf(fiber: Fiber): string {
  const own = ownKey(keyOf(fiber));
  return own === null ? "" : `\n${own}`;
}
