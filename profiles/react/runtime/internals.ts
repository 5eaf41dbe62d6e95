// All that the runtime reads of React beyond its public API. React is pinned by the profile, and the browser tests
// cover everything here: check this file against React's source when the pin moves.
import type { Component } from "react";
import type { Root } from "react-dom/client";
import { React, ReactDOM } from "./react.js";

type Props = Record<string, unknown>;

/** Other files hold fibers, and read them only through the functions here. */
export interface Fiber {
  tag: number;
  type: unknown;
  /** The type as the element had it, before `memo` or `lazy` was unwrapped. */
  elementType: unknown;
  key: string | null;
  index: number;
  flags: number;
  mode: number;
  ref: unknown;
  /** The updates that wait in it, and below it. */
  lanes: number;
  childLanes: number;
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

/** One link of the list in a function component's `memoizedState`. */
export interface Hook {
  memoizedState: unknown;
  baseState?: unknown;
  baseQueue?: unknown;
  /** A state's has the value that it started with. */
  queue?: { first?: { value: unknown }; pending?: unknown; lastRenderedState?: unknown } | null;
  next: Hook | null;
}

interface Effect {
  tag: number;
  create: unknown;
  deps: unknown[] | null;
  /** It holds the cleanup, and is the same object for as long as the effect is mounted. */
  inst: object;
}

type Render = (...args: unknown[]) => unknown;
type Dispatcher = Record<string, Render>;

interface Context {
  _currentValue?: unknown;
}

/** What `build/seams.mjs` adds to React DOM. */
interface Seams {
  reconcile(parent: Fiber, firstChild: Fiber | null, children: unknown, lanes: number): Fiber | null;
  createFragment(children: null, mode: number, lanes: number, key: null): Fiber;
  renderingRoot(): object;
  /** The function component that is being called. */
  renderingFiber(): Fiber | null;
  /** Its latest hook in this render. */
  lastHook(): Hook | null;
  /** The next hook to be called goes on from the one after this. */
  setEarlierHook(hook: Hook | null): void;
  dispatchers(): [mount: Dispatcher, update: Dispatcher, again: Dispatcher];
  pushEffect(tag: number, inst: object, create: () => void, deps: null): void;
  /** Gives the function that React calls in place of a mounted component's. */
  wrapRender?: ((current: Fiber, next: Fiber, render: Render) => Render) | undefined;
  /** The latest read of a context in this render. */
  lastRead(): ContextRead;
  /** React is about to decide whether a mounted fiber has to render. */
  onBegin?: ((current: Fiber, next: Fiber) => void) | undefined;
  onDelete?(fiber: Fiber): void;
  /** Where React would start to look for a boundary, if the effect or cleanup that is running threw. */
  aboveEffect?: Fiber | null;
  /** Answers true if it has given `next` its children. */
  onReconcile?(current: Fiber, next: Fiber, children: unknown, lanes: number): boolean;
  /** An error boundary is about to get an error. */
  onCatch?(boundary: Fiber): void;
  /** The root's last render has been committed, or given up. */
  onRenderOver?(root: object): void;
}

/** `A` is set during a render, and `H` is the object through which every hook is called. */
const internals = Reflect.get(React, "__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE") as {
  A: unknown;
  H: unknown;
  seams: Seams;
};
const { seams } = internals;

export function isRendering(): boolean {
  return !!internals.A;
}

// Elements and their types

const BRANDS = new Map<unknown, "element" | "portal" | "context" | "memo" | "forwardRef">([
  [Symbol.for("react.transitional.element"), "element"],
  [Symbol.for("react.portal"), "portal"],
  [Symbol.for("react.context"), "context"],
  [Symbol.for("react.memo"), "memo"],
  [Symbol.for("react.forward_ref"), "forwardRef"],
]);

/** Which of React's objects this is, if it is one. */
export function brandOf(value: unknown) {
  const brand = (value as { $$typeof?: unknown } | null | undefined)?.$$typeof;
  return brand ? (BRANDS.get(brand) ?? "other") : undefined;
}

/** The property that holds the component, in what `memo` and `forwardRef` return. */
export function innerOf(value: unknown): "type" | "render" | undefined {
  const brand = brandOf(value);
  return brand === "memo" ? "type" : brand === "forwardRef" ? "render" : undefined;
}

/** Outside a render, this is the value that the context was created with. */
export function defaultOf(context: object): unknown {
  return (context as Context)._currentValue;
}

export function setDefault(context: object, value: unknown): void {
  (context as Context)._currentValue = value;
}

// DOM nodes

let fiberProperty: string | undefined;

export function fiberOf(node: object): Fiber | undefined {
  fiberProperty ??= Object.keys(node).find((name) => name.startsWith("__reactFiber$"));
  return fiberProperty ? (Reflect.get(node, fiberProperty) as Fiber | undefined) : undefined;
}

/** The props whose handlers React calls. A node keeps them after it has been removed. */
export function handlersOf(node: object): Props | undefined {
  return Object.entries(node).find(([name]) => name.startsWith("__reactProps$"))?.[1] as Props | undefined;
}

/** React adds some 170 listeners to each root, all bound functions. */
export function isListening(target: EventTarget | undefined, listener: unknown): boolean {
  const isBound = typeof listener === "function" && listener.name.startsWith("bound ");
  return isBound && target instanceof Element && Object.keys(target).some((key) => key.startsWith("_reactListening"));
}

// Fibers

const KINDS: Record<number, "class" | "text" | "consumer" | "forwardRef" | "memo" | "wrapper"> = {
  1: "class",
  4: "wrapper",
  6: "text",
  7: "wrapper",
  9: "consumer",
  11: "forwardRef",
  14: "memo",
  22: "wrapper",
};
const FRAGMENT = 7;
const PLACEMENT = 2;
/** A function, one in `forwardRef`, and one in a plain `memo`. */
const WITH_HOOKS = [0, 11, 15];
const DID_CAPTURE = 128;
const INCOMPLETE = 32_768;

/** A wrapper is a portal, a fragment, or what Suspense puts around its children. */
export const kindOf = (fiber: Fiber) => KINDS[fiber.tag];
export const typeOf = (fiber: Fiber) => fiber.type;
export const writtenTypeOf = (fiber: Fiber) => fiber.elementType;
export const keyOf = (fiber: Fiber) => fiber.key;
export const indexOf = (fiber: Fiber) => fiber.index;
/** Those that it last rendered with. A text's are its string, and some wrappers have none. */
export const propsOf = (fiber: Fiber) => fiber.memoizedProps as Props;
/** Those that it is rendering with, even if that throws. */
export const nextPropsOf = (fiber: Fiber) => fiber.pendingProps as Props;
/** Its DOM node, or the instance of its class. */
export const instanceOf = (fiber: Fiber) => fiber.stateNode;
export const parentOf = (fiber: Fiber) => fiber.return;
export const firstChildOf = (fiber: Fiber) => fiber.child;
export const nextOf = (fiber: Fiber) => fiber.sibling;
export const twinOf = (fiber: Fiber) => fiber.alternate;

/** Whether it stands for an array, or for a fragment that is no more than one. */
export const isGroup = (fiber: Fiber) => fiber.tag === FRAGMENT && fiber.key === null && !fiber.ref;

/** What a child must have in common with a fiber to take it over: an element's type, or a portal's container. */
export function matchedTypeOf(fiber: Fiber): unknown {
  if (fiber.tag === FRAGMENT) return React.Fragment;
  return fiber.elementType ?? containerOf(fiber.stateNode);
}

export const containerOf = (portal: unknown) => (portal as { containerInfo: unknown } | null)?.containerInfo;

/** The class of the error boundary that would catch what the running effect or cleanup throws. */
export function boundaryOfEffect(): object | undefined {
  for (let fiber = seams.aboveEffect; fiber; fiber = fiber.return) {
    if (kindOf(fiber) !== "class") continue;
    const type = fiber.type as { getDerivedStateFromError?: unknown };
    if (type.getDerivedStateFromError || (fiber.stateNode as Component).componentDidCatch) return type;
  }
  return undefined;
}

/** `listener` gets the instance of each error boundary that catches something, before its state has changed. */
export function watchCatches(listener: (boundary: object) => void): void {
  seams.onCatch = ({ stateNode }) => stateNode && listener(stateNode as object);
}

/** The committed tree's top. */
export function topOf(root: Root): Fiber {
  return (Reflect.get(root, "_internalRoot") as { current: Fiber }).current;
}

/** Call while `boundary` renders its fallback: until then, the unfinished fibers below it lead to the one that threw. */
export function throwerBelow(boundary: Component): Fiber {
  const own = Reflect.get(boundary, "_reactInternals") as Fiber;
  let fiber = own.flags & DID_CAPTURE ? own : (own.alternate ?? own);
  for (let child = fiber.child; child;) {
    if (child.flags & INCOMPLETE) [fiber, child] = [child, child.child];
    else child = child.sibling;
  }
  return fiber;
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

// Which fiber a child takes over

/** A position among new children, with the mounted fiber that goes there, or the seats of the array that is there. */
export type Seat = { index: number } & ({ fiber: Fiber; key: string | null; isMoved: boolean } | { seats: Seat[] });

export interface Seating {
  /** In the order of their indices. */
  seats: Seat[];
  /** The mounted fibers that have no seat. */
  leaving: Fiber[];
}

/** The seats in the fragments that have been made for arrays, until React comes to those. */
const reserved = new WeakMap<Fiber, Seating>();
/** By root, the fibers whose children the present render has seated, parents first. */
const unsettled = new WeakMap<object, Fiber[]>();

/** From now on `arrange` may overrule React on which of a fiber's children go on. `next` is its twin in the render. */
export function arrangeChildren(arrange: (current: Fiber, next: Fiber, children: unknown) => Seating | undefined) {
  seams.onReconcile = (current, next, children, lanes) => {
    const inner = reserved.get(current);
    const seating = inner ?? (current.child && arrange(current, next, children));
    if (!seating) return false;
    if (inner) reserved.delete(current);
    else {
      const root = seams.renderingRoot();
      unsettled
        .set(root, unsettled.get(root) ?? [])
        .get(root)!
        .push(current);
    }
    reconcileSeated(next, seating, children, lanes);
    return true;
  };
  seams.onRenderOver = (root) => {
    const parents = unsettled.get(root);
    if (!parents) return;
    unsettled.delete(root);
    const committed = committedTwins();
    for (const parent of parents) settle(committed(parent));
  };
}

/**
 * React is shown the mounted fibers as if they had stood in their seats all along. They are put back before anything
 * else can see them, so a render that is never committed leaves nothing to undo.
 */
function reconcileSeated(parent: Fiber, { seats, leaving }: Seating, children: unknown, lanes: number): void {
  const shown = seats.map((seat) => {
    if ("fiber" in seat) return seat;
    const fiber = seams.createFragment(null, parent.mode, 0, null);
    reserved.set(fiber, { seats: seat.seats, leaving: [] });
    return { fiber, index: seat.index, key: null, isMoved: false };
  });
  const all = [...shown, ...leaving.map((fiber, at) => ({ fiber, index: Infinity, key: `\0${at}` }))];
  const real = all.map(({ fiber: { index, key, sibling } }) => ({ index, key, sibling }));
  all.forEach(({ fiber, index, key }, at) => Object.assign(fiber, { index, key, sibling: all[at + 1]?.fiber ?? null }));
  try {
    parent.child = seams.reconcile(parent, all[0]?.fiber ?? null, children, lanes);
  } finally {
    all.forEach(({ fiber }, at) => Object.assign(fiber, real[at]));
  }
  // React has seen nothing move.
  for (const { fiber, key, isMoved } of shown) {
    const next = fiber.alternate;
    if (next) Object.assign(next, { key, flags: isMoved ? next.flags | PLACEMENT : next.flags });
  }
}

/** An update climbs from either twin. So both must lead through the fragments that the committed tree has. */
function settle(parent: Fiber): void {
  for (let child = parent.child; child; child = child.sibling) {
    child.return = parent;
    if (child.alternate) Object.assign(child.alternate, { key: child.key, return: parent.alternate ?? parent });
    if (isGroup(child)) settle(child);
    if (isGroup(parent)) parent.childLanes |= child.lanes | child.childLanes;
  }
}

// Hooks

const nothing = () => {};

/** How many links a hook takes, where that is not one. It keeps its value in the first. */
const LINKS: Record<string, number> = {
  useTransition: 2,
  useSyncExternalStore: 2,
  useActionState: 3,
  useFormState: 3,
  useDebugValue: 0,
  useHostTransitionStatus: 0,
  useMemoCache: 0,
};
/** For a new hook of several links, in a render that React repeats: it has no dependencies that could be equal. */
const BLANK: Hook = { memoizedState: { deps: null }, next: null };
BLANK.next = BLANK;

const PROVIDER = 10;
const HAS_EFFECT = 1;
const PASSIVE_EFFECT = 8;
const FLAGS = { update: 4, passive: 2048 };

export const renderingFiber = () => seams.renderingFiber();
export const linksOfHook = (name: string) => LINKS[name] ?? 1;
export const firstLinkOf = (fiber: Fiber) => (WITH_HOOKS.includes(fiber.tag) ? (fiber.memoizedState as Hook) : null);
export const stateOf = (link: Hook) => link.memoizedState;
/** What a state started with. Undefined for any other hook. */
export const seedOf = (link: Hook) => link.queue?.first;

export function linksOf(fiber: Fiber): Hook[] {
  const links: Hook[] = [];
  for (let link = firstLinkOf(fiber); link; link = link.next) links.push(link);
  return links;
}

/** Those of a memo or an effect. */
export function depsOf({ memoizedState: held }: Hook): unknown {
  return Array.isArray(held) ? held[1] : (held as Effect).deps;
}

/** A copy that has last been called with these. */
export function withDeps(link: Hook, deps: unknown[]): Hook {
  const held = link.memoizedState;
  return { ...link, memoizedState: Array.isArray(held) ? [held[0], deps] : { ...(held as Effect), deps } };
}

export function providerOf(fiber: Fiber, context: object): Fiber | undefined {
  for (let above = fiber.return; above; above = above.return)
    if (above.tag === PROVIDER && above.type === context) return above;
  return undefined;
}

export function wrapRenders(wrap: Seams["wrapRender"]): void {
  seams.wrapRender = wrap;
}

/** `listener` gets each fiber that a commit removes. */
export function watchDeletions(listener: (fiber: Fiber) => void): void {
  seams.onDelete = listener;
}

export interface Steering {
  /** Takes the place of each hook that holds something, and answers through `callHook`. */
  call(name: string, args: unknown[]): unknown;
  read?(context: object, value: unknown): void;
}

let steering: Steering | undefined;
let steered: Dispatcher | undefined;

/** Runs the body of the component that React is rendering, whose hooks may then come in any order. */
export function steerHooks<T>(given: Steering, draw: () => T): T {
  const [outer, dispatcher] = [steering, internals.H];
  steering = given;
  internals.H = steered ??= createSteered();
  try {
    return draw();
  } finally {
    [steering, internals.H] = [outer, dispatcher];
    // React would complain of the earlier hooks that are left over.
    seams.setEarlierHook(null);
  }
}

function createSteered(): Dispatcher {
  const [mount] = seams.dispatchers();
  const dispatcher: Dispatcher = {};
  for (const [name, hook] of Object.entries(mount)) {
    const read = (usable: unknown) => {
      const value = hook(usable);
      // Waiting for a promise makes React choose its dispatcher anew.
      internals.H = dispatcher;
      if (brandOf(usable) === "context") steering!.read?.(usable as object, value);
      return value;
    };
    if (["use", "useContext", "readContext"].includes(name)) dispatcher[name] = read;
    else dispatcher[name] = linksOfHook(name) ? (...args) => steering!.call(name, args) : hook;
  }
  return dispatcher;
}

/** Whether the next hook has been called in this render already, before the component set its state or suspended. */
export function isCalledAgain(): boolean {
  return !!(seams.lastHook()?.next ?? (!seams.lastHook() && renderingFiber()!.memoizedState));
}

/** Calls one of React's hooks as the successor of `earlier`, or else as a new one. */
export function callHook(name: string, args: unknown[], earlier: Hook | undefined): unknown {
  const [mount, update, again] = seams.dispatchers();
  const blank = linksOfHook(name) > 1 && renderingFiber()!.alternate ? BLANK : null;
  seams.setEarlierHook({ memoizedState: null, next: earlier ?? blank });
  return (isCalledAgain() ? again : earlier ? update : mount)[name]!(...args);
}

/** Starts the state that has just been called again, with `value`. Returns how to undo that if nothing is committed. */
export function reseed(value: unknown): () => void {
  const link = seams.lastHook()!;
  const { first, lastRenderedState } = link.queue!;
  const queue = Object.assign(link.queue!, { first: { value }, lastRenderedState: value });
  Object.assign(link, { memoizedState: value, baseState: value, baseQueue: null });
  return () => void Object.assign(queue, { first, lastRenderedState });
}

/** Has the commit of this render clean up after a hook that is no longer called. */
export function retire(name: string, link: Hook): void {
  const isStore = name === "useSyncExternalStore";
  if (!isStore && !/^use(\w*Effect|ImperativeHandle)$/.test(name)) return;
  const { tag, inst } = (isStore ? link.next! : link).memoizedState as Effect;
  seams.pushEffect(tag | HAS_EFFECT, inst, nothing, null);
  renderingFiber()!.flags |= tag & PASSIVE_EFFECT ? FLAGS.passive : FLAGS.update;
}

/** The effect that has just been called with `create`, unless that was in a rehearsal. */
export function lastEffect(create: unknown): { identity: object; willRun: boolean } | undefined {
  const effect = seams.lastHook()?.memoizedState as Effect | null | undefined;
  return effect?.create === create ? { identity: effect!.inst, willRun: !!(effect!.tag & HAS_EFFECT) } : undefined;
}

/** Forgets the changes of state that a mounted component has been asked for, and has not committed. */
export function dropUpdates(fiber: Fiber): void {
  if (kindOf(fiber) === "class") {
    const queue = Reflect.get(fiber, "updateQueue") as { shared: { pending: unknown } };
    Object.assign(queue, { baseState: fiber.memoizedState, firstBaseUpdate: null, lastBaseUpdate: null });
    queue.shared.pending = null;
  } else {
    for (const hook of linksOf(fiber)) {
      const { queue } = hook;
      if (!queue || !("lastRenderedState" in queue)) continue;
      Object.assign(hook, { baseState: hook.memoizedState, baseQueue: null });
      Object.assign(queue, { lastRenderedState: hook.memoizedState, pending: null });
    }
  }
}

export const lastRead = (): object => seams.lastRead();
export const setProps = (fiber: Fiber, props: object) => void (fiber.memoizedProps = props);

export function watchBeginnings(listener: Seams["onBegin"]): void {
  seams.onBegin = listener;
}

export function readsOf(fiber: Fiber, context: object): ContextRead[] {
  const reads: ContextRead[] = [];
  for (let read = fiber.dependencies?.firstContext; read; read = read.next)
    if (read.context === context) reads.push(read);
  return reads;
}

/** Makes a read deaf to its context. The function that it returns ends that, and may say what it is to have read. */
export function hideRead(read: ContextRead): (value?: unknown) => void {
  const { context, memoizedValue } = read;
  read.context = { _currentValue: memoizedValue };
  return (value = memoizedValue) => void Object.assign(read, { context, memoizedValue: value });
}

/** The value that it last read. */
export function contextOf(fiber: Fiber, context: Context): unknown {
  for (let read = fiber.dependencies?.firstContext; read; read = read.next) {
    if (read.context === context) return read.memoizedValue;
  }
  return context._currentValue;
}

/** The value that a `Consumer` last read. */
export function consumedBy(fiber: Fiber): unknown {
  return contextOf(fiber, (fiber.type as { _context: Context })._context);
}

/**
 * Calls a mounted component outside React. Its hooks answer with what they hold now, and keep and start nothing.
 * It throws if `render` calls more hooks than the fiber has.
 */
export function withHooksOf(fiber: Fiber, render: () => unknown): unknown {
  let hook = fiber.memoizedState as Hook | null;
  /** Some hooks take several links, and keep their value in the first. */
  const take = (links = 1) => {
    const { memoizedState } = hook!;
    while (links--) hook = hook!.next;
    return memoizedState;
  };
  const state = (links: number) => () => [take(links), nothing, false];
  const effect = () => void take();
  const useMemo = (create: () => unknown, deps: unknown[] | undefined) => {
    const [value, old] = take() as [unknown, unknown[] | null];
    return old && deps?.every((each, at) => Object.is(each, old[at])) ? value : create();
  };

  const outer = internals.H;
  internals.H = {
    use: (usable: Context & { then?: unknown; value?: unknown }) =>
      usable.then ? usable.value : contextOf(fiber, usable),
    useContext: (context: Context) => contextOf(fiber, context),
    useState: state(1),
    useReducer: state(1),
    useOptimistic: state(1),
    useTransition: state(2),
    useActionState: state(3),
    useFormState: state(3),
    useRef: () => ({ ...(take() as object) }),
    useMemo,
    useCallback: (callback: unknown, deps: unknown[]) => useMemo(() => callback, deps),
    useDeferredValue: (value: unknown) => (take(), value),
    useId: () => take(),
    useSyncExternalStore: () => take(2),
    useEffect: effect,
    useLayoutEffect: effect,
    useInsertionEffect: effect,
    useImperativeHandle: effect,
    useEffectEvent: () => (take(), nothing),
    useDebugValue: nothing,
    useHostTransitionStatus: () => ({ pending: false }),
  };
  try {
    return render();
  } finally {
    internals.H = outer;
  }
}

/** React 19 has dropped it from `react-dom`, and many packages for 18 call it. */
export function findDOMNode(instance: unknown): unknown {
  const own = Reflect.get(ReactDOM, "__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE");
  return instance instanceof Node || !instance ? (instance ?? null) : own.findDOMNode(instance);
}
