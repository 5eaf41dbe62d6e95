// React gives up on a component that sets its state on every render, but only once the component has returned.
// By then no stack leads to the call, so one is taken whenever state is set during a render.
import { isRendering } from "./internals.js";

type Dispatch = (...args: unknown[]) => void;

/** A setter has to be the same function on every render, and in every revision. */
const watchers = new WeakMap<Dispatch, Dispatch>();
let lastUpdate: Error | undefined;

/** `useState` or `useReducer`, with a setter that is watched. */
export function watchUpdates<Args extends unknown[]>(useHook: (...args: Args) => unknown[]) {
  return (...args: Args): unknown[] => {
    const pair = useHook(...args);
    pair[1] = watchers.get(pair[1] as Dispatch) ?? watch(pair[1] as Dispatch);
    return pair;
  };
}

function watch(dispatch: Dispatch): Dispatch {
  const watcher: Dispatch = (action) => {
    if (isRendering()) noteUpdate();
    dispatch(action);
  };
  watchers.set(dispatch, watcher);
  return watcher;
}

/** A stack holds on to its functions, and so to their revision. */
function noteUpdate(): void {
  if (!lastUpdate) queueMicrotask(() => (lastUpdate = undefined));
  lastUpdate = new Error();
}

/** The stack of the last call that set state during the present render. */
export function stackOfUpdate(): string | undefined {
  return lastUpdate?.stack;
}
