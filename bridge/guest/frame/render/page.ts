// Takes a page through its steps. Its first whole revision starts the run, and later ones are patched into that.
import type { GuestFault } from "../../../protocol/faults.js";
import type { Loaded, PageRenderer } from "../../../protocol/page-renderer.js";
import type { RenderRequest, Shown } from "../../../protocol/render.js";
import { giveState } from "../calls/api.js";
import { describeFault, holding, reportFault } from "../faults/report.js";
import { untrackNodes } from "../ownership/nodes.js";
import { SHADOWED } from "../ownership/timers.js";
import { arriveAt } from "../standins/history.js";
import { ignore } from "../standins/tools.js";
import { frame, hooks, later, revisions } from "../state.js";
import { applyTheme } from "../theme/shown.js";
import { Files } from "./files.js";
import { loadBundles } from "./libraries.js";
import { open } from "./load.js";
import { loadProvided } from "./modules.js";
import { createRun, linkPage } from "./page-run.js";
import type { Revision } from "./revision.js";
import { screens, settle } from "./screens.js";

/** A tab in the background is not painted. */
const SIZE_MS = 500;
const SHOWN: Omit<Shown, "path"> = { shown: true, wasLoading: false, dropped: [], continues: false };

/** Gives the whole document to a renderer of pages. */
export function takePages(renderer: PageRenderer, rootStyle: Element): void {
  frame.pages = renderer;
  rootStyle.remove();
  for (const name of ["class", "style"]) document.documentElement.removeAttribute(name);
  untrackNodes();
  applyTheme();
}

export async function renderPage(request: RenderRequest): Promise<Shown | GuestFault | "no base"> {
  const base = screens.front?.revision;
  if (base?.id !== request.base && request.files.some((file) => typeof file === "string")) return "no base";
  return base && (!base.partial || request.stream === "partial") ? patch(base, request) : start(request, base);
}

async function start(request: RenderRequest, draft: Revision | undefined): Promise<Shown | GuestFault> {
  const pages = frame.pages!;
  const { revision, libraries } = open(request, draft?.source, undefined);
  const held: Parameters<typeof reportFault>[] = [];
  frame.loading = revision;
  giveState(revision, frame.handedOver.state);
  try {
    await revision.unlessFailed(libraries);
    const texts = revision.source.list.map(({ text }) => text);
    for (const hook of hooks) await revision.unlessFailed(hook.prepare?.(texts, revision.mentions));
    const { page, scope } = await revision.unlessFailed(linkPage(revision, revision.source));

    if (request.hasRoom && !innerWidth) await revision.unlessFailed(whenSized());

    const restorePlace = (draft && frame.holdPlace?.()) ?? ignore;
    holding.take = (...fault) => void (held.push(fault) === 1 && pages.threw());
    const loaded = await revision.unlessFailed(pages.start(page, createRun(revision, scope)));
    if (held[0] && hasFailed(loaded, request)) {
      const [, thrown, circumstances] = held[0];
      const fault = describeFault("error", thrown, { ...circumstances, revision });
      revision.close();
      return fault;
    }

    revision.phase = "live";
    revision.wasShown = true;
    screens.front = { root: document.body, revision, isComponent: false, shownAt: performance.now() };
    draft?.close();
    if (!revision.partial) frame.handedOver = {};
    settle();
    restorePlace();
    holding.take = undefined;
    for (const fault of held) reportFault(...fault);
    return { ...SHOWN, path: await arriveAt(request.path) };
  } catch (thrown) {
    const fault = describeFault("error", thrown, { revision });
    revision.close();
    return fault;
  } finally {
    frame.loading = holding.take = undefined;
  }
}

/** A frame in another process learns its size when the host's page is next painted, and scripts size a canvas once. */
function whenSized(): Promise<unknown> {
  return new Promise((resolve) => {
    addEventListener("resize", resolve, { once: true });
    later(() => resolve(0), SIZE_MS);
  });
}

/** A browser shows what it can of a page that throws. That is worse than the last good screen if little is left. */
function hasFailed({ isBlank, atError }: Loaded, { replaces }: RenderRequest): boolean {
  const isWorse = replaces && atError?.hadNotDrawn && (atError.wasBlank || replaces === "edit");
  return !!isWorse || isBlank();
}

/** The run goes on, with its timers, listeners and calls, under the new revision's number. A failure changes nothing. */
async function patch(revision: Revision, request: RenderRequest): Promise<Shown | GuestFault> {
  const files = new Files(request, revision.source, SHADOWED);
  try {
    await Promise.all([loadBundles(request.bundles), loadProvided(request.provided)]);
    const { page } = await linkPage(revision, files);
    const apply = await frame.pages!.preparePatch(page, files.list);

    const restorePlace = frame.holdPlace?.();
    revisions.delete(revision.id);
    revision.continueAs(request.revision, files);
    revisions.set(revision.id, revision);
    apply();
    settle();
    restorePlace?.();
    return { ...SHOWN, continues: !revision.partial, path: await arriveAt(request.path) };
  } catch (thrown) {
    return { ...describeFault("error", thrown, { revision }), revision: request.revision };
  }
}
