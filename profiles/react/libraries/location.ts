// An address in memory, for components that are shown without the app whose router they expect.
import { useState, useSyncExternalStore } from "react";
import type { Kernel } from "../../../bridge/protocol/guest.js";

export interface Place {
  pathname: string;
  search: string;
  hash: string;
  state: unknown;
  key: string;
}

const HOME: Place = { pathname: "/", search: "", hash: "", state: null, key: "default" };
/** Each with the revision in which its component first rendered. */
const listeners = new Map<() => void, number>();
let revision = 0;
let places = [HOME];
let index = 0;
let count = 0;

export function navigate(to: string, { replace = false, state = null as unknown } = {}): void {
  const here = places[index]!;
  const { pathname, search, hash } = new URL(to, `http://frame${here.pathname}${here.search}`);
  places = [...places.slice(0, replace ? index : index + 1), { pathname, search, hash, state, key: String(++count) }];
  go(places.length - 1 - index);
}

export function go(steps: number): void {
  index = Math.min(Math.max(index + steps, 0), places.length - 1);
  for (const listener of Array.from(listeners.keys())) listener();
}

export function usePlace(): Place {
  const [subscribe] = useState(() => {
    const born = revision;
    return (listener: () => void) => {
      listeners.set(listener, born);
      return () => void listeners.delete(listener);
    };
  });
  return useSyncExternalStore(subscribe, () => places[index]!);
}

/** Follows plain links and `history.go`, which the frame announces. `move` says whether it could. */
export function followFrame(move: (to: string | number) => boolean): () => void {
  const listener = (event: Event) => {
    if (move((event as CustomEvent<string | number>).detail)) event.preventDefault();
  };
  addEventListener("vivarium:navigate", listener);
  return () => removeEventListener("vivarium:navigate", listener);
}

followFrame((to) => {
  if (listeners.size === 0 || (typeof to === "number" && !places[index + to])) return false;
  if (typeof to === "number") go(to);
  else navigate(to);
  return true;
});

// An edit stays where it was. If no component outlived the revision it is another app, which starts at home.
let before = HOME;
(require("vivarium/kernel") as Kernel).use({
  prepare() {
    revision++;
    before = places[index]!;
  },
  committed() {
    if (before === HOME || places[index] !== before) return;
    if (Array.from(listeners.values()).some((born) => born < revision)) return;
    places = [HOME];
    go(0);
  },
});
