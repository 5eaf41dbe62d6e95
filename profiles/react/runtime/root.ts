// One React root serves every revision of a screen. A revision that throws never commits: the boundary suspends
// in place of showing a fallback, and with no Suspense above it React leaves the document as it is.
import {
  Activity,
  Component,
  createElement,
  type FunctionComponent,
  type ReactNode,
  startTransition,
  useEffect,
  useInsertionEffect,
} from "react";
import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import type { CommitSteps, RevisionView, Way } from "../../../bridge/protocol/renderer.js";
import { AroundCommit, detachNodes } from "./aside.js";
import { type Renewal, renewInstances } from "./classes.js";
import { RevisionContext } from "./components.js";
import { noteRenderError } from "./errors.js";
import { followDefaults } from "./hooks/defaults.js";
import { closeAccount } from "./hooks/dropped.js";
import { edit } from "./hooks/edit.js";
import { followElements } from "./hooks/effects.js";
import { reassignedIn, walkFibers } from "./places.js";
import { letRest } from "./resting.js";
import { dropUpdates, type Fiber, firstChildOf, keyOf, nextOf, throwerBelow, topOf } from "./internals.js";

/** One life of a root component. */
interface App {
  component: unknown;
  /** A new key remounts everything. */
  key: string;
}

/** What a root holds: the app that shows, and one whose state has been set aside. */
interface Apps {
  front: App;
  aside: App | undefined;
}

interface Mounted extends Partial<Apps> {
  root: Root;
  /** What was last committed. */
  tree: ReactNode;
  /** Set while the nodes of `aside` are out of the document. */
  putBack?: (() => void) | undefined;
}

interface BoundaryProps {
  /** An app that is set aside has none, and does not render. */
  onError?(thrown: unknown): void;
  children?: ReactNode;
}

/** A real promise would hold on to every root that has waited for it. */
// oxlint-disable-next-line no-thenable
const NEVER = { then() {} };
const mounts = new WeakMap<Element, Mounted>();
let lastKey = 0;

class Boundary extends Component<BoundaryProps, { caught?: [unknown] }> {
  /** It is not one of the app's own. */
  static readonly isOutermost = true;
  override state: { caught?: [unknown] } = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { caught: [thrown] };
  }

  override render(): ReactNode {
    const { caught } = this.state;
    if (!this.props.onError) throw NEVER;
    if (!caught) return this.props.children;
    noteRenderError(caught[0], throwerBelow(this));
    this.props.onError(caught[0]);
    throw NEVER;
  }
}

/** It is the first child, so its passive effect runs after every old cleanup and before any new effect. */
function Marker({ shown, cleaned }: { shown(): void; cleaned(): void }): null {
  useInsertionEffect(shown, [shown]);
  useEffect(cleaned, [cleaned]);
  return null;
}

export async function show(
  container: Element,
  component: unknown,
  revision: RevisionView,
  steps: CommitSteps,
  ways: Way[],
): Promise<Way> {
  const mounted = mounts.get(container) ?? { root: createRoot(container), tree: null };
  mounts.set(container, mounted);
  let failure: { thrown: unknown } | undefined;
  for (const way of ways) {
    const apps = arrange(mounted, component, way, !!failure);
    if (!apps) continue;
    if (way === "last drawn") walkFibers(fiberOfApp(mounted, apps.front), dropUpdates);
    try {
      await attempt(mounted, apps, revision, steps, way === "present" && !revision.reachesAll);
      return way;
    } catch (thrown) {
      // The new code may be sound, and only that state not fit it.
      failure = { thrown };
      steps.threw?.(thrown);
    }
  }
  throw failure ? failure.thrown : new Error("The screen's state is that of another component.");
}

export function remove(container: Element): void {
  const mounted = mounts.get(container);
  mounted?.putBack?.();
  mounted?.root.unmount();
  mounts.delete(container);
}

/** Undefined if the state that `way` asks for is not this component's. */
function arrange({ front, aside }: Mounted, component: unknown, way: Way, hasThrown: boolean): Apps | undefined {
  if (way === "aside") return aside && aside.component === component ? { front: aside, aside: undefined } : undefined;
  if (way === "present" || way === "last drawn")
    return front && front.component === component ? { front, aside } : undefined;
  const anew = { component, key: String(++lastKey) };
  return { front: anew, aside: way === "none, setting aside" && hasThrown ? front : aside };
}

function fiberOfApp({ root }: Mounted, { key }: App): Fiber {
  let fiber = firstChildOf(firstChildOf(topOf(root))!)!;
  while (keyOf(fiber) !== key) fiber = nextOf(fiber)!;
  return fiber;
}

function attempt(
  mounted: Mounted,
  { front, aside }: Apps,
  revision: RevisionView,
  steps: CommitSteps,
  mayRest: boolean,
) {
  return new Promise<void>((resolve, reject) => {
    const isKept = front === mounted.front;
    const isMounted = isKept || front === mounted.aside;
    const renewals: Renewal[] = [];
    let outcome: "shown" | "failed" | undefined;
    let isReported = false;
    let restartEffects: (() => void) | undefined;
    let endRest = mayRest ? letRest(fiberOfApp(mounted, front), revision) : undefined;

    const setPending = (pending?: RevisionView) => followDefaults((edit.pending = pending));
    const before = () => {
      if (!outcome) [edit.committing, restartEffects] = [revision, followElements(revision)];
      if (aside !== mounted.aside) mounted.putBack = void mounted.putBack?.();
    };
    const after = () => {
      if (mounted.aside) mounted.putBack ??= detachNodes(fiberOfApp(mounted, mounted.aside));
    };
    const takeBack = () => {
      endRest = void endRest?.(false);
      setPending();
      closeAccount(revision);
      for (const renewal of renewals.splice(0)) renewal.undo();
      flushSync(() => mounted.root.render(mounted.tree));
    };
    const fail = (thrown: unknown) => {
      outcome = "failed";
      // React is in the middle of rendering.
      queueMicrotask(() => {
        takeBack();
        reject(thrown);
      });
    };
    const onError = (thrown: unknown) => {
      if (!outcome) fail(thrown);
      else if (outcome === "shown" && !isReported) {
        // React renders a suspended tree once more, to warm it up.
        isReported = true;
        setTimeout(() => (isReported = false), 50);
        revision.crash(thrown);
      }
    };
    const shown = () => {
      outcome = "shown";
      endRest = void endRest?.(true);
      setPending();
      Object.assign(mounted, { tree, front, aside });
      steps.shown();
    };
    const cleaned = () => {
      restartEffects?.();
      edit.committing = restartEffects = undefined;
      const reassigned = isKept ? reassignedIn(fiberOfApp(mounted, front)) : undefined;
      steps.cleaned({ reassigned, ...closeAccount(revision) });
      for (const renewal of renewals.splice(0)) {
        try {
          renewal.commit();
        } catch (thrown) {
          revision.fail(thrown);
        }
      }
      steps = NO_STEPS;
      resolve();
    };

    const app = createElement(front.component as FunctionComponent<{ api: unknown }>, { api: revision.lineage.api });
    // The one that is set aside comes first, since React inserts nodes before those of later siblings.
    const tree = createElement(
      RevisionContext,
      { value: revision },
      createElement(Marker, { shown, cleaned }),
      createElement(AroundCommit, { before, after }),
      aside && createElement(Activity, { key: aside.key, mode: "hidden", children: createElement(Boundary) }),
      createElement(Activity, { key: front.key, children: createElement(Boundary, { onError }, app) }),
    );
    const update = () => {
      try {
        if (mounted.front) setPending(revision);
        if (isMounted) renewInstances(fiberOfApp(mounted, front), revision, renewals);
        mounted.root.render(tree);
      } catch (thrown) {
        fail(thrown);
      }
    };

    revision.defer(() => outcome ?? ((outcome = "failed"), takeBack()));
    flushSync(update);
    if (outcome) return;
    // It waits for something. As a transition it does so without holding up the screen that is showing.
    takeBack();
    startTransition(update);
  });
}

/** The real steps refer to the previous revision, and through it to every one before. */
const NO_STEPS: CommitSteps = { shown() {}, cleaned() {} };
