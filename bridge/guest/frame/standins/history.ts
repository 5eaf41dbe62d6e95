// An address and a history of the frame's own. The browser's history is shared with the host page, and in Firefox and
// WebKit a sandboxed frame can send that page back through it, so the real methods are put out of reach.
import type { Kernel } from "../../../protocol/guest.js";
import { tell } from "../link.js";
import { caller } from "../ownership/caller.js";
import type { Revision } from "../render/revision.js";
import { frame, later } from "../state.js";
import { withoutTakingFocus } from "./focus.js";
import { assign, defineProperty } from "./tools.js";

/** Where every screen seems to be. No name under `.invalid` can ever exist. */
export const ORIGIN = "https://app.invalid";
/** Where the browser knows it to be. Of this, only the fragment can change. */
export const REAL_ADDRESS = "about:srcdoc";

/** The most entries that are kept, as in a browser. */
const DEPTH = 100;

interface Session {
  entries: { state: unknown; href: string }[];
  index: number;
}

const newSession = (): Session => ({ entries: [{ state: null, href: `${ORIGIN}/` }], index: 0 });
/** Each revision has its own, so one that fails, or a stream that is dropped, leaves the screen where it was. */
const sessions = new WeakMap<Revision, Session>();
const idle = newSession();
const session = () => sessions.get(frame.loading!) ?? sessions.get(frame.visible!) ?? idle;
const entry = () => session().entries[session().index]!;

const replaceRealState = history.replaceState.bind(history, null, "");
/** The address at which the screen has asked to start again. */
let reloadAt: string | undefined;
/** The path that the host knows of. */
let told = "/";

export function address(): URL {
  return new URL(entry().href);
}

/** An address as the screen means it, unless it is malformed. */
export function resolve(href: string): URL | undefined {
  try {
    return new URL(href, entry().href);
  } catch {
    return undefined;
  }
}

export function pathOf({ pathname, search, hash }: URL): string {
  return pathname + search + hash;
}

export function installHistory(kernel: Kernel): void {
  const setState = (replaces: boolean) => (state: unknown, _: string, to?: string | URL | null) => {
    const url = new URL(to ?? entry().href, entry().href);
    enter(url.origin === ORIGIN ? url.href : withHash(url.hash), replaces, structuredClone(state));
    showHash();
  };
  assign(History.prototype, {
    go,
    back: () => go(-1),
    forward: () => go(1),
    pushState: setState(false),
    replaceState: setState(true),
  });
  defineProperty(History.prototype, "state", { get: () => entry().state });
  defineProperty(History.prototype, "length", { get: () => session().entries.length });
  // A library has assigned to the real `location.hash`.
  const record = () => location.hash !== address().hash && enter(withHash(location.hash), false);
  addEventListener("popstate", record);
  addEventListener("hashchange", record);

  // A profile's routers start at home, except after a reload. Those that load late ask.
  let isReload = false;
  const announce = () => dispatchEvent(new CustomEvent("vivarium:open", { detail: { isReload } }));
  addEventListener("vivarium:ask", announce);

  kernel.use({
    prepare() {
      const revision = frame.loading!;
      // A route that the host asks for is opened as one is after a reload. An edit goes there once it shows.
      if (revision.path && revision.isFresh) reloadAt = ORIGIN + revision.path;
      isReload = revision.isFresh && !!reloadAt;
      const { entries, index } = revision.isFresh && !isReload ? newSession() : session();
      sessions.set(revision, { entries: [...entries], index });
      if (isReload) enter(reloadAt!, true, entry().state);
      reloadAt = undefined;
      showHash();
      announce();
    },
    committed() {
      showHash();
      tellPath();
    },
  });
}

/** Goes to a path for the host: by a router if there is one, and else as `pushState` and the back button would. */
export async function navigate(path: string): Promise<void> {
  if (!route(path)) {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
  }
  // A router takes a task to move, and React another to draw.
  for (let turn = 0; turn < 2; turn++) await new Promise((done) => later(() => done(0)));
}

/** For a revision that has just been shown. Resolves to where it is. */
export async function arriveAt(path: string | undefined): Promise<string> {
  if (path && !frame.visible?.isFresh && pathOf(resolve(path)!) !== pathOf(address())) await navigate(path);
  return (told = pathOf(address()));
}

/** What a page that starts in another frame needs, to be where this one is, or has asked to be. */
export function packHistory(isFresh: boolean) {
  return { session: session(), reloadAt: reloadAt ?? (isFresh ? undefined : entry().href) };
}

export function unpackHistory(packed: ReturnType<typeof packHistory>): void {
  Object.assign(idle, packed.session);
  reloadAt = packed.reloadAt;
}

/** Has the host run the source again, from nothing, at this address. */
export function reload(href = entry().href, replaces = true): void {
  const asking = caller(true);
  const revision = asking === undefined ? (frame.visible ?? frame.loading) : asking?.revision;
  if (!revision || revision.partial) return;
  if (href !== entry().href) enter(href, replaces);
  reloadAt = href;
  tell("restart", revision.id);
}

/** Offers a path, or a number of steps, to a profile's in-memory router, which takes it by cancelling this event. */
export function route(detail: string | number): boolean {
  return !dispatchEvent(new CustomEvent("vivarium:navigate", { detail, cancelable: true }));
}

/** Whether going to `url` only moves within the page that is showing. */
export function isFragment(url: URL): boolean {
  return url.href.startsWith(`${withHash("")}#`);
}

export function goToFragment(url: URL, replaces = false): void {
  const fragment = url.hash.slice(1);
  if (fragment.startsWith("/") && route(fragment)) return;
  showHash();
  if (url.hash !== address().hash) enter(url.href, replaces);
  // The real thing sets `:target`, fires the events, and scrolls within the frame.
  withoutTakingFocus(() => location.replace(`${REAL_ADDRESS}#${fragment}`));
  // With nothing to scroll here, as under `height: "auto"`, it is the host page that has to move.
  if (document.documentElement.scrollHeight <= document.documentElement.clientHeight) {
    (document.getElementById(fragment) ?? document.querySelector(":target"))?.scrollIntoView({ block: "nearest" });
  }
}

function go(given?: number): void {
  const steps = Math.trunc(Number(given)) || 0;
  if (!steps) return reload();
  if (route(steps)) return;
  setTimeout(() => {
    const from = address();
    if (!session().entries[session().index + steps]) return;
    session().index += steps;
    tellPath();
    showHash();
    const to = address();
    dispatchEvent(new PopStateEvent("popstate", { state: entry().state }));
    if (from.hash !== to.hash) dispatchEvent(new HashChangeEvent("hashchange", { oldURL: from.href, newURL: to.href }));
  });
}

function enter(href: string, replaces: boolean, state: unknown = null): void {
  const current = session();
  if (replaces) current.entries[current.index] = { state, href };
  else {
    current.entries = [...current.entries.slice(0, current.index + 1), { state, href }].slice(-DEPTH);
    current.index = current.entries.length - 1;
  }
  tellPath();
}

/** A revision that is loading may fail, and says where it is when it shows. */
function tellPath(): void {
  if (!frame.loading && told !== pathOf(address())) tell("navigated", (told = pathOf(address())));
}

function withHash(hash: string): string {
  return entry().href.split("#")[0] + hash;
}

/** Libraries read the real `location`. */
function showHash(): void {
  const { hash } = address();
  if (location.hash !== hash) replaceRealState(REAL_ADDRESS + hash);
}
