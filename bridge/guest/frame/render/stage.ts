// Takes a revision through its steps, all or nothing: load, evaluate, hand over state, present, and end the one before.
import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { RenderRequest, Shown } from "../../../protocol/render.js";
import { giveState, takeState } from "../calls/api.js";
import { describeFault, EntryError } from "../faults/report.js";
import { clearPageFor } from "../ownership/claims.js";
import { clearPage, type PageState, restorePage, savePage } from "../ownership/page.js";
import { arriveAt } from "../standins/history.js";
import { ignore } from "../standins/tools.js";
import { frame } from "../state.js";
import { rewind } from "../stream/rewind.js";
import { load, open } from "./load.js";
import { present, type Presented } from "./present.js";
import type { Revision } from "./revision.js";
import { screenNodes } from "./roots.js";
import { discard, screens, settle } from "./screens.js";
import { awaitsFirstData, waysFor } from "./ways.js";

/** A provider that never answers would otherwise fail every later render. */
export const HAND_OVER_MS = 5000;

export async function render(request: RenderRequest): Promise<Shown | GuestFault | "no base"> {
  // The first revision of a stream starts from nothing.
  const base = request.stream && !screens.shelved ? undefined : screens.front;
  const hasBase = base && base.revision.id === request.base && base.revision.phase !== "closed";
  if (!hasBase && request.files.some((file) => typeof file === "string")) return "no base";

  const wasLoading = awaitsFirstData();
  // A prefix's state was made from unfinished code, so the end of a stream starts anew.
  const inherited = base?.isComponent && !request.fresh && request.stream !== "end" ? base.revision : undefined;
  const { revision, libraries } = open(request, base?.revision.source, inherited);
  frame.loading = revision;
  const undo: (() => void)[] = [];
  try {
    await revision.unlessFailed(libraries);
    const evaluate = await revision.unlessFailed(load(revision, inherited, request));

    const oldPage = savePage();
    undo.push(() => restorePage(oldPage));
    clearPageFor(revision);
    const entry = await revision.unlessFailed(evaluate());
    const page = savePage();
    restorePage(oldPage);
    const isComponent = !isMount(entry, request);

    const onShown = await handOver(revision, request);
    const previous = screens.front;
    const ways = waysFor(revision, base, request);
    const presented = await present({ revision, entry, isComponent, page, ways }, base, onShown, undo);
    succeed(presented, oldPage, request);
    // The base of a stream's revision is its own draft, which `fresh` does not disown.
    if (base && (!request.fresh || request.stream)) presented.restorePlace();
    else if (previous) scrollTo({ left: 0, top: 0, behavior: "instant" });
    const { misfit, dropped } = presented;
    const continues = revision.lineage === inherited?.lineage;
    const fellBack = revision.fellBack && describeFault("error", revision.fellBack.thrown, { revision });
    const path = await arriveAt(request.path);
    return { shown: true, wasLoading, misfit, dropped: inherited ? dropped : [], continues, fellBack, path };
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

export async function unmount(): Promise<{ state?: unknown }> {
  rewind();
  const old = screens.front;
  if (!old) return {};
  const handed = await takeState(old.revision);
  if (screens.front === old) {
    frame.handedOver = handed;
    screens.front = undefined;
    frame.pages?.clear();
    discard(old, screenNodes());
    clearPage();
    settle();
  }
  return handed;
}

function isMount(entry: unknown, { mounts }: RenderRequest): boolean {
  const isFunction = typeof entry === "function";
  if (!isFunction && (!frame.renderer || typeof entry !== "object" || !entry)) {
    const expected = frame.renderer ? "a component or mount(root, api)" : "a function, mount(root, api)";
    throw new EntryError(`The default export must be ${expected}, but it is ${entry === null ? null : typeof entry}.`);
  }
  return isFunction && (!frame.renderer || (mounts ?? (entry.length > 1 || entry.name === "mount")));
}

/**
 * Gives a revision the state of the last whole one. A provider may also tear its screen down, so it is asked now only
 * if the answer could be read. Else the function that this returns asks it, once the new screen shows.
 */
async function handOver(revision: Revision, { fresh }: RenderRequest): Promise<() => void> {
  const { front, shelved } = screens;
  const predecessor = revision.partial ? undefined : (shelved ? shelved.screen : front)?.revision;
  if (fresh || !revision.mentions.has("state")) return () => void (predecessor && takeState(predecessor));
  const { state } = await revision.unlessFailed(predecessor ? takeState(predecessor, HAND_OVER_MS) : frame.handedOver);
  giveState(revision, state);
  return ignore;
}

/** Makes a screen that has been drawn the one in front. The one before ends, or is shelved while a stream draws. */
function succeed({ screen, hidden, reassigned, restorePlace }: Presented, page: PageState, { stream }: RenderRequest) {
  const previous = screens.front;
  screens.front = screen;
  if (stream && !screens.shelved) screens.shelved = { screen: previous, nodes: hidden!, page, restorePlace };
  else if (hidden) discard(previous, hidden);
  if (!screen.revision.partial) {
    if (screens.shelved) discard(screens.shelved.screen, screens.shelved.nodes);
    screens.shelved = undefined;
    frame.handedOver = {};
  }
  settle(reassigned);
}
