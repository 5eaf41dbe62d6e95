// Class components across revisions. The instance stays, so its state and its subtree do; the new class's
// constructor is run on it again, so that its fields and bound methods are the new code's.
import type React from "react";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { walkFibers } from "./places.js";
import { type Fiber, instanceOf, typeOf } from "./internals.js";

type Instance = React.Component<object, Record<string, unknown>> & { updater?: unknown };
export type ComponentClass = (new (props: object, context?: unknown) => Instance) & { prototype: Instance };

/** The stable classes that a revision took over. */
const takenOver = new WeakMap<RevisionView, Set<ComponentClass>>();

/** What the base constructor returns in place of a new object. */
let reused: Instance | undefined;

export function isComponentClass(value: unknown): value is ComponentClass {
  return typeof value === "function" && !!value.prototype?.isReactComponent;
}

/** `Component` or `PureComponent`, as generated code extends it. */
export function reusableBase(Base: typeof React.Component): unknown {
  function Component(this: object, ...args: unknown[]) {
    const instance = reused;
    reused = undefined;
    return instance ?? void Reflect.apply(Base, this, args);
  }
  return Object.assign(Component, { prototype: Base.prototype });
}

export function keepClass(
  code: ComponentClass,
  old: ComponentClass | undefined,
  revision: RevisionView,
): ComponentClass {
  // These are a class's effects, which a prefix does not run.
  if (revision.partial)
    for (const name of ["componentDidMount", "componentDidUpdate", "componentWillUnmount"])
      Reflect.deleteProperty(code.prototype, name);
  const stable = old ?? createStable();
  if (old) {
    const before = Object.getPrototypeOf(old) as ComponentClass;
    takenOver.set(revision, (takenOver.get(revision) ?? new Set()).add(old));
    revision.defer(() => revision.wasShown || pointAt(old, before));
  }
  return pointAt(stable, code);
}

function createStable(): ComponentClass {
  return function Stable(...args: unknown[]): unknown {
    const code = Object.getPrototypeOf(Stable) as ComponentClass;
    return Reflect.construct(code, args, (new.target as unknown) === Stable ? code : new.target);
  } as unknown as ComponentClass;
}

function pointAt(stable: ComponentClass, code: ComponentClass): ComponentClass {
  stable.prototype = code.prototype;
  Object.defineProperty(stable, "name", { value: code.name });
  return Object.setPrototypeOf(stable, code) as ComponentClass;
}

export interface Renewal {
  /** Runs the old code's `componentWillUnmount` and the new code's `componentDidMount`, as effects are run again. */
  commit(): void;
  undo(): void;
}

/** Gives the mounted instances of the classes that `revision` took over its code. Call it inside the update. */
export function renewInstances(root: Fiber, revision: RevisionView, renewals: Renewal[]): void {
  const classes = takenOver.get(revision);
  if (!classes) return;
  walkFibers(root, (fiber) => {
    const type = typeOf(fiber);
    if (!classes.has(type as ComponentClass)) return;
    const instance = instanceOf(fiber) as Instance;
    const copy = () =>
      Object.create(Object.getPrototypeOf(instance), Object.getOwnPropertyDescriptors(instance)) as Instance;
    const become = (other: Instance) =>
      Object.assign(Object.setPrototypeOf(instance, Object.getPrototypeOf(other)) as Instance, other);
    const before = copy();
    let isMounted = false;
    renewals.push({
      commit() {
        if (!isMounted) return;
        // A copy would lack the private fields.
        const after = copy();
        try {
          become(before).componentWillUnmount?.();
        } finally {
          become(after);
        }
        instance.componentDidMount?.();
      },
      undo: () => become(before),
    });

    const code = Object.getPrototypeOf(type) as ComponentClass;
    // A method that the old constructor bound would hide the new class's.
    for (const name of Object.keys(instance)) if (name in code.prototype) Reflect.deleteProperty(instance, name);
    reused = Object.setPrototypeOf(instance, code.prototype) as Instance;
    try {
      Reflect.construct(code, [before.props, before.context]);
    } finally {
      reused = undefined;
    }
    const initial = instance.state;
    instance.state = before.state;
    // An error boundary starts again, since the edit may be the fix.
    const starts = "getDerivedStateFromError" in code || "componentDidCatch" in code.prototype;
    if (initial)
      instance.setState((state) => (revision.phase === "closed" ? null : starts ? initial : { ...initial, ...state }));
    instance.forceUpdate(() => (isMounted = true));
  });
}
