// Calls a mounted component outside React. Its hooks answer with what they hold now, and keep and start nothing.
import type { Fiber } from "./fibers.js";
import { React } from "./react.js";

/** One link of the list in a function component's `memoizedState`. */
interface Hook {
  memoizedState: unknown;
  next: Hook | null;
}

interface Context {
  _currentValue?: unknown;
}

/** `H` is the object through which every hook is called. */
const internals = Reflect.get(React, "__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE") as {
  H: unknown;
};

const nothing = () => {};

export function contextOf(fiber: Fiber, context: Context): unknown {
  for (let read = fiber.dependencies?.firstContext; read; read = read.next) {
    if (read.context === context) return read.memoizedValue;
  }
  return context._currentValue;
}

/** It throws if `render` calls more hooks than the fiber has. */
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
