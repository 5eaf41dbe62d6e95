// Class components across revisions. The instance stays, so its state and its subtree do; the new class's
// constructor is run on it again, so that its fields and bound methods are the new code's.
import type React from "react";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { walkFibers } from "./places.js";
import { type Fiber, instanceOf, kindOf, typeOf, watchCatches } from "./internals.js";

type Instance = React.Component<object, Record<string, unknown>> & { updater?: unknown };
export type ComponentClass = (new (props: object, context?: unknown) => Instance) & { prototype: Instance };

/** The class that each stable one stands for now, and the reverse for every class that one has stood for. */
const codes = new WeakMap<ComponentClass, ComponentClass>();
const stables = new WeakMap<object, ComponentClass>();

/** The state that an error boundary had before it caught something. */
const beforeCatch = new WeakMap<object, Instance["state"]>();
watchCatches((boundary) => beforeCatch.has(boundary) || beforeCatch.set(boundary, (boundary as Instance).state));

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
    const before = codes.get(old)!;
    takenOver.set(revision, (takenOver.get(revision) ?? new Set()).add(old));
    revision.defer(() => revision.wasShown || codes.get(old) !== code || codes.set(old, before));
  }
  codes.set(stable, code);
  stables.set(code, stable);
  return stable;
}

/** Inside its own body a class's name is the class itself, and not the stable one that the rest of the source sees. */
export function stableOf(type: unknown): unknown {
  return (typeof type === "function" && stables.get(type)) || type;
}

/** It has no members of its own, so a static one is the same whether it is read in the class or outside it. */
function createStable(): ComponentClass {
  const code = () => codes.get(stable)!;
  const own = <T>(receiver: T) => (receiver === stable ? code() : receiver);
  const methods = new WeakMap<object, unknown>();
  // A bound function can be constructed, and has no `prototype` that a proxy would have to agree with.
  const stable: ComponentClass = new Proxy(Object.bind(null) as unknown as ComponentClass, {
    construct: (_, args, target) => Reflect.construct(code(), args, own(target)),
    apply: (_, owner, args) => Reflect.apply(code(), owner, args),
    get(_, name, receiver) {
      const value: unknown = Reflect.get(code(), name, own(receiver));
      const member = typeof value === "function" && Reflect.getOwnPropertyDescriptor(code(), name);
      if (!member || member.enumerable || !member.writable) return value;
      // A static method finds its private members only on the class itself.
      if (!methods.has(value))
        methods.set(value, new Proxy(value, { apply: (method, owner, args) => method.apply(own(owner), args) }));
      return methods.get(value);
    },
    set: (_, name, value, receiver) => Reflect.set(code(), name, value, own(receiver)),
    has: (_, name) => name in code(),
    ownKeys: () => Reflect.ownKeys(code()),
    getPrototypeOf: () => Reflect.getPrototypeOf(code()),
    defineProperty: (_, name, member) => Reflect.defineProperty(code(), name, member),
    deleteProperty: (_, name) => Reflect.deleteProperty(code(), name),
    getOwnPropertyDescriptor(_, name) {
      const member = Reflect.getOwnPropertyDescriptor(code(), name);
      return member && { ...member, configurable: true };
    },
  });
  return stable;
}

export interface Renewal {
  /** Runs the old code's `componentWillUnmount` and the new code's `componentDidMount`, as effects are run again. */
  commit(): void;
  undo(): void;
}

/** Gives the mounted instances of the classes that `revision` took over its code. Call it inside the update. */
export function renewInstances(root: Fiber, revision: RevisionView, renewals: Renewal[]): void {
  const classes = takenOver.get(revision);
  walkFibers(root, (fiber) => {
    if (kindOf(fiber) !== "class") return;
    const [type, instance] = [typeOf(fiber) as ComponentClass, instanceOf(fiber) as Instance];
    if (beforeCatch.has(instance) && !("isOutermost" in type)) renewals.push(retry(instance, revision));
    if (classes?.has(type)) renew(instance, codes.get(type)!, revision, renewals);
  });
}

/** An error boundary that has caught something tries again, since the edit may be the fix. */
function retry(boundary: Instance, revision: RevisionView): Renewal {
  const sound = beforeCatch.get(boundary)!;
  beforeCatch.delete(boundary);
  boundary.setState((state) => {
    const blanks = Object.fromEntries(Object.keys(state ?? {}).map((name) => [name, undefined]));
    return revision.phase === "closed" ? null : { ...blanks, ...sound };
  });
  return { commit() {}, undo: () => void beforeCatch.set(boundary, sound) };
}

function renew(instance: Instance, code: ComponentClass, revision: RevisionView, renewals: Renewal[]): void {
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
  if (initial) instance.setState((state) => (revision.phase === "closed" ? null : { ...initial, ...state }));
  instance.forceUpdate(() => (isMounted = true));
}
