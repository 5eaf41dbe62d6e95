// `react`, `react-dom` and `vivarium` as one revision sees them.
import { createElement, type ReactNode, type Ref } from "react";
import type { Root, RootOptions } from "react-dom/client";
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { reusableBase } from "./classes.js";
import { RevisionContext } from "./components.js";
import { effectFailed } from "./errors.js";
import { fiberOf } from "./internals.js";
import { client, React, ReactDOM } from "./react.js";
import { rendering, type Scope } from "./stamps.js";
import { watchUpdates } from "./updates.js";

type Deps = readonly unknown[] | undefined;
type EffectHook = (effect: () => void | (() => void), deps?: Deps) => void;

const kernel = require("vivarium/kernel") as Kernel;
const bases = { Component: reusableBase(React.Component), PureComponent: reusableBase(React.PureComponent) };
const stateHooks = { useState: watchUpdates(React.useState), useReducer: watchUpdates(React.useReducer) };

export function facades(revision: RevisionView): Record<string, object> {
  // New code must run even where its dependencies are equal. React compares only as many as both lists have.
  const renewed = (deps: Deps) => (Array.isArray(deps) ? [revision.id, ...deps] : deps) as unknown[];
  const effect =
    (useHook: EffectHook): EffectHook =>
    (run, deps) => {
      const { scope } = rendering;
      useHook(() => (revision.partial ? undefined : runEffect(run, revision, scope)), renewed(deps));
    };

  const createRoot = (container: Element | null, options?: RootOptions): Root => {
    // A file may end as an app's entry does, with a `#root` that is not here. Its component is the screen already.
    if (!container && !revision.mounts) return { render() {}, unmount() {} };
    const root = client.createRoot(container!, { onUncaughtError: (thrown) => revision.fail(thrown), ...options });
    revision.defer(() => root.unmount());
    return {
      render(children: ReactNode) {
        const render = () => root.render(createElement(RevisionContext, { value: revision }, children));
        // The first render is part of loading: it shows before `render` resolves, and its failure is the revision's.
        if (revision.phase === "loading") ReactDOM.flushSync(render);
        else render();
      },
      unmount: () => root.unmount(),
    };
  };

  return {
    react: {
      ...React,
      ...bases,
      ...stateHooks,
      useEffect: effect(React.useEffect),
      useLayoutEffect: effect(React.useLayoutEffect),
      useInsertionEffect: effect(React.useInsertionEffect),
      useMemo: (create: () => unknown, deps: Deps) => React.useMemo(create, renewed(deps)),
      useCallback: (callback: () => unknown, deps: Deps) => React.useCallback(callback, renewed(deps)),
      useImperativeHandle: (ref: Ref<object>, create: () => object, deps: Deps) =>
        React.useImperativeHandle(ref, create, renewed(deps)),
    },
    "react-dom": {
      ...ReactDOM,
      createRoot,
      render: (children: ReactNode, container: Element) => createRoot(container).render(children),
    },
    "react-dom/client": { ...client, createRoot },
    vivarium: { useApi: () => revision.api },
  };
}

/** The nodes that effects have added by hand, each with its revision. */
const drawnBy = new WeakMap<Node, number>();

/** What an effect throws is a fault of the revision. React would take the whole screen down for it. */
function runEffect(run: () => unknown, revision: RevisionView, scope: Scope | undefined): (() => void) | undefined {
  const guarded = (step: () => unknown) => {
    try {
      return step();
    } catch (thrown) {
      return effectFailed(thrown, scope, revision);
    }
  };
  const observer = kernel.adopt(new MutationObserver(() => {}));
  observer.observe(document.body, { subtree: true, childList: true });
  const cleanup = guarded(run);
  replaceDrawings(observer.takeRecords(), revision.id);
  observer.disconnect();
  // An async effect returns a promise, which is no cleanup.
  return typeof cleanup === "function" ? () => void guarded(cleanup as () => unknown) : undefined;
}

/** An effect that draws into a container and never cleans up would draw once more for each edit. */
function replaceDrawings(records: MutationRecord[], revision: number): void {
  const containers = new Set<Node>();
  for (const { target, addedNodes } of records) {
    for (const node of addedNodes) {
      if (!(node instanceof Element) || fiberOf(node) || !fiberOf(target)) continue;
      drawnBy.set(node, revision);
      containers.add(target);
    }
  }
  for (const container of containers) {
    for (const node of Array.from(container.childNodes))
      if ((drawnBy.get(node) ?? revision) !== revision) node.remove();
  }
}
