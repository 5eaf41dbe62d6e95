// The libraries that a revision sees in its own way.
import { createElement, type ReactNode } from "react";
import type { Root, RootOptions } from "react-dom/client";
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { Bindings, RevisionView } from "../../../bridge/protocol/renderer.js";
import { reusableBase } from "./classes.js";
import { RevisionContext } from "./components.js";
import { followDefaultValues } from "./hooks/defaults.js";
import { effectHook } from "./hooks/effects.js";
import { watchRef } from "./hooks/refs.js";
import { asWritten } from "./hooks/succession.js";
import { client, React, ReactDOM } from "./react.js";
import { seams } from "./seams.js";
import { watchUpdates } from "./updates.js";

const kernel = require("vivarium/kernel") as Kernel;
const members = {
  Component: reusableBase(React.Component),
  PureComponent: reusableBase(React.PureComponent),
  useState: watchUpdates(asWritten(React.useState)),
  useReducer: watchUpdates(asWritten(React.useReducer)),
  useRef: asWritten((first: unknown) => watchRef(React.useRef(first))),
  useActionState: asWritten(React.useActionState),
  useMemo: asWritten(React.useMemo),
  useCallback: asWritten(React.useCallback),
  useImperativeHandle: asWritten(React.useImperativeHandle),
};

/** The roots that the source has made itself. Each draws again once an edit has kept the code that made it. */
const ownRoots = new Set<() => void>();
kernel.use({ committed: () => ownRoots.forEach((follow) => follow()) });

export function facades({ lineage, mounts }: RevisionView): Bindings["libraries"] {
  const createRoot = (container: Element | null, options?: RootOptions): Root => {
    const take = seams.takeRoot?.(container);
    if (take) return { render: take, unmount: () => take(null) };
    // A file may end as an app's entry does, with a `#root` that is not here. Its component is the screen already.
    if (!container && !mounts) return { render() {}, unmount() {} };
    const onUncaughtError = (thrown: unknown) => lineage.current.fail(thrown);
    const root = client.createRoot(container!, { onUncaughtError, ...options });
    let drawn: { children: ReactNode; revision: RevisionView } | undefined;
    const draw = (children: ReactNode) => {
      const revision = lineage.current;
      const update = () => root.render(createElement(RevisionContext, { value: revision }, children));
      drawn = { children, revision };
      // The first render is part of loading: it shows before `render` resolves, and its failure is the revision's.
      if (revision.phase === "loading") ReactDOM.flushSync(update);
      else update();
    };
    const follow = () => drawn?.revision.phase === "closed" && draw(drawn.children);
    const unmount = () => {
      ownRoots.delete(follow);
      root.unmount();
    };
    ownRoots.add(follow);
    const takeBack = kernel.own(unmount);
    return { render: draw, unmount: () => (takeBack(), unmount()) };
  };

  const render = (children: ReactNode, container: Element) => {
    const root = createRoot(container);
    root.render(children);
    return root;
  };

  let react: object | undefined;
  return {
    react: () =>
      (react ??= {
        ...React,
        ...members,
        useEffect: effectHook(React.useEffect, lineage),
        useLayoutEffect: effectHook(React.useLayoutEffect, lineage),
        useInsertionEffect: effectHook(React.useInsertionEffect, lineage),
      }),
    "react-dom": () => ({
      ...ReactDOM,
      createRoot,
      render,
      hydrate: render,
    }),
    "react-dom/client": () => ({
      ...client,
      createRoot,
      hydrateRoot: (container: Element, app: ReactNode) => render(app, container),
    }),
    "react-hook-form": followDefaultValues,
    vivarium: () => ({ useApi: () => lineage.api }),
  };
}
