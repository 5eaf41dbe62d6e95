// What `next/navigation` and the app router of a project share.
import { createContext, useSyncExternalStore } from "react";

/** Undefined for a page that is shown without its app. `below` are the parts of the address below the nearest layout. */
export const RouteContext = createContext<{ params: Record<string, string | string[]>; below: string[] } | undefined>(
  undefined,
);

/** What `redirect()` and `notFound()` throw. Only the first has somewhere to go. */
export interface Signal {
  to?: string;
}

const signals = new WeakMap<object, Signal>();

export function raise(signal: Signal, message: string): never {
  const error = Object.assign(new Error(message), {
    digest: signal.to ? "NEXT_REDIRECT" : "NEXT_NOT_FOUND",
    vivariumReported: !!signal.to,
  });
  signals.set(error, signal);
  throw error;
}

export const signalOf = (thrown: unknown) => signals.get(thrown as object);

let refreshes = 0;
addEventListener("vivarium:refresh", () => refreshes++);

function subscribe(listener: () => void): () => void {
  addEventListener("vivarium:refresh", listener);
  return () => removeEventListener("vivarium:refresh", listener);
}

/** How often `router.refresh()` has been called. */
export const useRefreshes = () => useSyncExternalStore(subscribe, () => refreshes);

/** Whether the source is an app with pages of its own. */
export const routing = { isOn: false };
