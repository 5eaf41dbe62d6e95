// Class components across revisions. The instance stays, so its state and its subtree do; the new class's
// constructor is run on it again, so that its fields and bound methods are the new code's.
import type React from "react";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { areAlike } from "./hooks/alike.js";
import { noteDropped, noteKept } from "./hooks/dropped.js";
import { watchElements } from "./hooks/refs.js";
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

interface Facts {
  /** As `file#Name`. */
  declaration: string;
  /** Of its own members. */
  hashes: Map<string, string | undefined>;
}

/** By a class's prototype. */
const facts = new WeakMap<object, Facts>();

/** The fields that an instance had when its constructor ended. */
type Fields = Record<string, unknown> & { state?: Record<string, unknown> };
const firstFields = new WeakMap<object, Fields>();

const LIFE = ["componentDidMount", "componentWillUnmount"];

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
  known: Facts,
  revision: RevisionView,
): ComponentClass {
  // These are a class's effects, which a prefix does not run.
  if (revision.partial)
    for (const name of ["componentDidMount", "componentDidUpdate", "componentWillUnmount"])
      Reflect.deleteProperty(code.prototype, name);
  const stable = old ?? createStable();
  if (old) {
    const before = codes.get(old)!;
    revision.defer(() => revision.wasShown || codes.get(old) !== code || codes.set(old, before));
  }
  facts.set(code.prototype, known);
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
    construct(_, args, target) {
      const instance = Reflect.construct(code(), args, own(target)) as Fields;
      firstFields.set(instance, { ...instance });
      return instance;
    },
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
  /** If either has changed, or the elements in its refs, runs the old code's `componentWillUnmount` and the new code's `componentDidMount`. */
  commit(): void;
  undo(): void;
}

/** Gives the mounted instances of the classes that `revision` has changed its code. Call it inside the update. */
export function renewInstances(root: Fiber, revision: RevisionView, renewals: Renewal[]): void {
  walkFibers(root, (fiber) => {
    if (kindOf(fiber) !== "class") return;
    const [type, instance] = [typeOf(fiber) as ComponentClass, instanceOf(fiber) as Instance];
    if (beforeCatch.has(instance) && !("isOutermost" in type)) renewals.push(retry(instance, revision));
    const code = codes.get(type);
    if (code && Object.getPrototypeOf(instance) !== code.prototype) renew(instance, code, revision, renewals);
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
  noteKept(revision);
  const first = firstFields.get(instance) ?? {};
  const [was, now] = [facts.get(Object.getPrototypeOf(instance)), facts.get(code.prototype)!];
  /** A field that the class does not declare is the constructor's. */
  const isSame = (name: string) => {
    const member = now.hashes.has(name) || name in code.prototype ? name : "constructor";
    return !!now.hashes.get(member) && now.hashes.get(member) === was?.hashes.get(member);
  };
  let isMounted = false;
  let livesOn = false;
  const hasNewElement = watchElements(() => Object.values(instance).map((field) => field?.current ?? field));
  renewals.push({
    commit() {
      if (!isMounted || (livesOn && !hasNewElement())) return;
      // A copy would lack the private fields.
      const after = copy();
      try {
        become(before).componentWillUnmount?.();
      } finally {
        become(after);
      }
      instance.componentDidMount?.();
    },
    undo() {
      become(before);
      firstFields.set(instance, first);
    },
  });

  // A method that the old constructor bound would hide the new class's.
  for (const name of Object.keys(instance)) if (name in code.prototype) Reflect.deleteProperty(instance, name);
  reused = Object.setPrototypeOf(instance, code.prototype) as Instance;
  try {
    Reflect.construct(code, [before.props, before.context]);
  } finally {
    reused = undefined;
  }
  const fields: Fields = { ...instance };
  // The others are left from before, and were not set by the constructor.
  for (const name in fields) if (Object(fields[name]) === Reflect.get(before, name)) fields[name] = first[name];
  firstFields.set(instance, fields);
  const isNew = (name: string, old: unknown, value: unknown) => !isSame(name) && !areAlike(old, value);

  // What `componentDidMount` has started goes on, with the fields that it has set and the callbacks that it has given out.
  livesOn = LIFE.every((name) => isSame(name) || !(name in before || name in instance));
  for (const name of livesOn ? Object.keys(before) : [])
    if (name in fields && !isNew(name, first[name], fields[name]))
      Reflect.set(instance, name, Reflect.get(before, name));

  instance.state = before.state;
  const seeds = Object.entries(fields.state ?? {}).filter(([name, seed]) => isNew("state", first.state?.[name], seed));
  for (const [name, seed] of seeds) {
    const value = before.state?.[name];
    if (name in (first.state ?? {}) && !areAlike(value, first.state![name]) && !areAlike(value, seed))
      noteDropped(revision, { declaration: now.declaration, name, cause: "seed" });
  }
  const merge = (state: object) => ({ ...fields.state, ...state, ...Object.fromEntries(seeds) });
  if (fields.state) instance.setState((state) => (revision.phase === "closed" ? null : merge(state)));
  instance.forceUpdate(() => (isMounted = true));
}
