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
let isReload = false;

export const pathOf = ({ pathname, search, hash }: Pick<Place, "pathname" | "search" | "hash">) =>
  pathname + search + hash;

/** Puts a router's path in the frame's address, so that `location` agrees with it. */
export function showPath(path: string): void {
  history.replaceState(history.state, "", path);
}

/** The address at which a router starts, if the screen has been reloaded. Otherwise it starts at home. */
export function reloadedAt(): URL | undefined {
  return isReload ? new URL(document.URL) : undefined;
}

export function navigate(to: string, { replace = false, state = null as unknown } = {}): void {
  const here = places[index]!;
  const { pathname, search, hash } = new URL(to, `http://frame${here.pathname}${here.search}`);
  places = [...places.slice(0, replace ? index : index + 1), { pathname, search, hash, state, key: String(++count) }];
  go(places.length - 1 - index);
}

export function go(steps: number): void {
  index = Math.min(Math.max(index + steps, 0), places.length - 1);
  showPath(pathOf(places[index]!));
  announce();
}

function announce(): void {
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

addEventListener("vivarium:open", (event) => {
  ({ isReload } = (event as CustomEvent<{ isReload: boolean }>).detail);
  const url = reloadedAt();
  if (!url) return;
  const { pathname, search, hash } = url;
  places = places.map((place, at) => (at === index ? { ...place, pathname, search, hash } : place));
});
// The revision that starts this library has been opened already, perhaps at a route that the host has asked for.
dispatchEvent(new Event("vivarium:ask"));

// An edit stays where it was. If no component outlived the revision it is another app, which starts at home.
let before = HOME;
(require("vivarium/kernel") as Kernel).use({
  prepare() {
    revision++;
    before = places[index]!;
  },
  committed() {
    if (isReload || before === HOME || places[index] !== before) return;
    if (Array.from(listeners.values()).some((born) => born < revision)) return;
    places = [HOME];
    index = 0;
    if (pathOf(new URL(document.URL)) === pathOf(before)) showPath("/");
    announce();
  },
});
