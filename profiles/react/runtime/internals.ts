// All that the runtime reads of React beyond its public API. React is pinned by the profile, and the browser tests
// cover everything here: check this file against React's source when the pin moves.
import type { Component } from "react";
import type { Root } from "react-dom/client";
import { React } from "./react.js";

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
interface Hook {
  memoizedState: unknown;
  next: Hook | null;
}

interface Context {
  _currentValue?: unknown;
}

/** `A` is set during a render, and `H` is the object through which every hook is called. */
const internals = Reflect.get(React, "__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE") as {
  A: unknown;
  H: unknown;
};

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

// Hooks

const nothing = () => {};

function contextOf(fiber: Fiber, context: Context): unknown {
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
