// One React root serves every revision of a screen. A revision that throws never commits: the boundary suspends
// in place of showing a fallback, and with no Suspense above it React leaves the document as it is.
import {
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
import type { CommitSteps, RevisionView } from "../../../bridge/protocol/renderer.js";
import { type Renewal, renewInstances } from "./classes.js";
import { RevisionContext } from "./components.js";
import { noteRenderError } from "./errors.js";
import { reassignedIn } from "./places.js";
import { throwerBelow, topOf } from "./internals.js";

interface Mounted {
  root: Root;
  /** What was last committed. */
  tree: ReactNode;
  component?: unknown;
  /** A new key remounts everything. */
  key?: string;
}

const NEVER = new Promise(() => {});
const mounts = new WeakMap<Element, Mounted>();
let lastKey = 0;

class Boundary extends Component<{ onError(thrown: unknown): void; children?: ReactNode }, { caught?: [unknown] }> {
  /** It is not one of the app's own. */
  static readonly isOutermost = true;
  override state: { caught?: [unknown] } = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { caught: [thrown] };
  }

  override render(): ReactNode {
    const { caught } = this.state;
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

export async function show(container: Element, component: unknown, revision: RevisionView, steps: CommitSteps) {
  const mounted = mounts.get(container) ?? { root: createRoot(container), tree: null };
  mounts.set(container, mounted);
  if (mounted.component === component) {
    try {
      return await attempt(mounted, mounted.key!, component, revision, steps);
    } catch {
      // The new code may be sound, and only the old state no longer fit it.
    }
  }
  return attempt(mounted, String(++lastKey), component, revision, steps);
}

export function remove(container: Element): void {
  mounts.get(container)?.root.unmount();
  mounts.delete(container);
}

function attempt(mounted: Mounted, key: string, component: unknown, revision: RevisionView, steps: CommitSteps) {
  return new Promise<void>((resolve, reject) => {
    const isKept = key === mounted.key;
    const renewals: Renewal[] = [];
    let outcome: "shown" | "failed" | undefined;
    let isReported = false;

    const takeBack = () => {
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
        revision.fail(thrown);
      }
    };
    const shown = () => {
      outcome = "shown";
      Object.assign(mounted, { tree, component, key });
      steps.shown();
    };
    const cleaned = () => {
      steps.cleaned(isKept, isKept ? reassignedIn(topOf(mounted.root)) : []);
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

    const tree = createElement(
      RevisionContext,
      { value: revision },
      createElement(Marker, { shown, cleaned }),
      createElement(
        Boundary,
        { key, onError },
        createElement(component as FunctionComponent<{ api: unknown }>, { api: revision.api }),
      ),
    );
    const update = () => {
      try {
        if (isKept) renewInstances(topOf(mounted.root), revision, renewals);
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
