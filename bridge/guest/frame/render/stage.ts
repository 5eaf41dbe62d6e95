// Puts revisions on the screen, all or nothing.
import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import type { GuestFault, RenderRequest } from "../../../protocol/messages.js";
import { nameScreen } from "../elements/registry.js";
import { describeFault, EntryError } from "../faults/report.js";
import { load } from "./load.js";
import { clearPage, type PageState, restorePage, savePage } from "../ownership/page.js";
import { Revision } from "./revision.js";
import { bringBack, createRoot, putAway, screenNodes } from "./roots.js";
import { ignore } from "../standins/tools.js";
import { beforePaint, frame, hooks, revisions } from "../state.js";

interface Screen {
  root: HTMLElement;
  revision: Revision;
  /** Whether it shows a component, which the next one can replace in place. */
  isComponent: boolean;
}

/** A provider that never answers would otherwise fail every later render. */
const HAND_OVER_MS = 5000;

/** What a person sees. */
let screen: Screen | undefined;
/** While a stream draws: the screen from before it, mounted and out of sight. */
let shelved: { screen: Screen | undefined; nodes: Element[]; page: PageState; restorePlace(): void } | undefined;
/** What `requestUnmount` took, for the next revision. */
let handedOver: { state?: unknown } = {};

export async function render(request: RenderRequest): Promise<GuestFault | undefined> {
  // The first revision of a stream starts from nothing.
  const base = request.stream && !shelved ? undefined : screen;
  const revision = (frame.loading = new Revision(request, base?.revision));
  const undo: (() => void)[] = [];
  try {
    await present(request, revision, base, undo);
    return undefined;
  } catch (thrown) {
    const fault = describeFault("error", thrown, { revision });
    revision.close();
    for (const step of undo.reverse()) step();
    return fault;
  } finally {
    frame.loading = undefined;
  }
}

export function cancel(id: number): void {
  if (frame.loading?.id === id && frame.loading.phase === "loading") {
    frame.loading.fail(new RpcError(ENDPOINT_CLOSED, "The render was cancelled."));
  }
}

/** Each step that shows adds to `undo` how to take it back. */
async function present(request: RenderRequest, revision: Revision, base: Screen | undefined, undo: (() => void)[]) {
  const unlessFailed = <T>(work: T) => Promise.race([revision.failure, work]);
  // A prefix's state was made from unfinished code, so the end of a stream starts anew.
  const inherits = base?.isComponent && !request.fresh && request.stream !== "end";
  const evaluate = await unlessFailed(load(request, revision, inherits ? base.revision : undefined));

  const oldPage = savePage();
  undo.push(() => restorePage(oldPage));
  clearPage();
  const entry = await unlessFailed(evaluate());
  const newPage = savePage();
  restorePage(oldPage);
  const isComponent = !isMount(entry, request);

  // A provider may also tear its screen down, so it is asked ahead of the commit only if the answer could be read.
  const predecessor = revision.partial ? undefined : (shelved ? shelved.screen : screen)?.revision;
  const readsState = !request.fresh && request.texts.some((text) => /\bstate\b/.test(text));
  if (readsState) revision.state = (await unlessFailed(predecessor?.handOver(HAND_OVER_MS) ?? handedOver)).state;

  const previous = screen;
  const isInPlace = isComponent && !!base?.isComponent;
  const restorePlace = frame.holdPlace?.() ?? ignore;
  const oldNodes = isInPlace ? [] : screenNodes().filter((node) => !shelved?.nodes.includes(node));
  const root = isInPlace ? base.root : createRoot();
  const bringToFront = () => {
    putAway(oldNodes);
    bringBack([root]);
  };
  const bringBackOld = () => {
    putAway([root], "loading");
    bringBack(oldNodes);
  };
  const shown = () => {
    revision.phase = "live";
    revision.wasShown = true;
    frame.visible = revision;
    const page = isComponent ? newPage : savePage();
    if (!readsState) void predecessor?.handOver();
    if (!isInPlace) bringToFront();
    restorePage(page);
  };

  if (!isInPlace) {
    bringToFront();
    undo.push(() => {
      // Code that wrote the whole body took the root out, and left nodes that nobody owns.
      if (!root.isConnected) for (const node of screenNodes()) node.remove();
      bringBackOld();
      frame.renderer?.remove(root);
      root.remove();
      restorePlace();
    });
    // Most screens are ready before the next paint. One that is not waits behind the old one.
    if (previous) beforePaint(() => revision.phase === "loading" && (bringBackOld(), restorePlace()));
  }

  let isRerender = false;
  if (isComponent) {
    const cleaned = (isKept: boolean, isAlike: boolean) => {
      if (!isInPlace) return;
      isRerender = isAlike && hasSameSites(revision, base.revision);
      base.revision.isInherited = isKept;
      close(base.revision);
    };
    await unlessFailed(frame.renderer!.show(root, entry, revision, { shown, cleaned }));
  } else {
    restorePage(newPage);
    const mounted = (entry as (root: Element, api: unknown) => unknown)(root, revision.api);
    // A prefix gets no answers, so it may never finish.
    await unlessFailed(revision.partial ? undefined : mounted);
    if (revision.partial && !root.hasChildNodes()) throw new Error("There is nothing to draw yet.");
    shown();
  }

  screen = { root, revision, isComponent };
  if (request.stream && !shelved) shelved = { screen: previous, nodes: oldNodes, page: oldPage, restorePlace };
  else if (!isInPlace) discard(previous, oldNodes);
  if (!revision.partial) {
    if (shelved) discard(shelved.screen, shelved.nodes);
    shelved = undefined;
    handedOver = {};
  }
  settle(isRerender);
  // The base of a stream's revision is its own draft, which `fresh` does not disown.
  if (base && (!request.fresh || request.stream)) restorePlace();
  else if (previous) scrollTo({ left: 0, top: 0, behavior: "instant" });
}

/** An edit to text, classes or logic. For the elements' ids it is no more than a re-render. */
function hasSameSites({ siteKeys }: Revision, base: Revision): boolean {
  return siteKeys.length === base.siteKeys.length && siteKeys.every((key, site) => key === base.siteKeys[site]);
}

function isMount(entry: unknown, { mounts }: RenderRequest): boolean {
  const isFunction = typeof entry === "function";
  if (!isFunction && (!frame.renderer || typeof entry !== "object" || !entry)) {
    const expected = frame.renderer ? "a component or mount(root, api)" : "a function, mount(root, api)";
    throw new EntryError(`The default export must be ${expected}, but it is ${entry === null ? null : typeof entry}.`);
  }
  return isFunction && (!frame.renderer || (mounts ?? (entry.length > 1 || entry.name === "mount")));
}

function close(revision: Revision): void {
  revision.close();
  if (!revision.partial) for (const hook of hooks) hook.replaced?.();
}

function discard(old: Screen | undefined, nodes: Element[]): void {
  if (old) {
    // The page is the next screen's by now, whatever this one's cleanups do to it.
    const page = savePage();
    frame.renderer?.remove(old.root);
    restorePage(page);
    close(old.revision);
  }
  for (const node of nodes) node.remove();
}

function settle(isRerender?: boolean): void {
  frame.visible = screen?.revision;
  for (const each of revisions.values()) for (const style of each.styles) style.disabled = each !== frame.visible;
  for (const hook of hooks) hook.committed?.();
  nameScreen(screen?.root, [screen?.revision, shelved?.screen?.revision], isRerender);
}

/** Drops what a stream has drawn. */
export function rewind(): void {
  if (!shelved) return;
  const { nodes, page, restorePlace } = shelved;
  const drawn = screen;
  screen = shelved.screen;
  shelved = undefined;
  discard(
    drawn,
    screenNodes().filter((node) => !nodes.includes(node)),
  );
  bringBack(nodes.filter((node) => node.isConnected || node === screen?.root));
  restorePage(page);
  settle();
  restorePlace();
}

export async function unmount(): Promise<{ state?: unknown }> {
  rewind();
  const old = screen;
  if (!old) return {};
  const handed = await old.revision.handOver();
  if (screen === old) {
    handedOver = handed;
    screen = undefined;
    discard(old, screenNodes());
    clearPage();
    settle();
  }
  return handed;
}
