// Draws a revision's default export: a component in place of the one before, and anything else in a new root.
import type { GuestFault } from "../../../protocol/faults.js";
import type { DroppedState, Succession, Way } from "../../../protocol/renderer.js";
import { describeFault } from "../faults/report.js";
import { isAddedBy } from "../ownership/nodes.js";
import { type PageState, restorePage, savePage } from "../ownership/page.js";
import { ignore } from "../standins/tools.js";
import { beforePaint, frame } from "../state.js";
import type { Revision } from "./revision.js";
import { bringBack, createRoot, putAway, screenNodes } from "./roots.js";
import { type Screen, screens, shutDown } from "./screens.js";

/** What a revision's modules have given. */
export interface Evaluated {
  revision: Revision;
  entry: unknown;
  isComponent: boolean;
  /** The page as they left it. */
  page: PageState;
  /** The states to try a component on. */
  ways: Way[];
}

export interface Presented {
  screen: Screen;
  /** The nodes of the screen before, which are out of sight now. Undefined if it was replaced in place. */
  hidden: Element[] | undefined;
  /** If the screen before lives on: its elements that may now come from other JSX. */
  reassigned: Element[] | undefined;
  restorePlace(): void;
  /** What it threw on the state of the screen before, if that has been set aside. */
  misfit?: GuestFault | undefined;
  dropped: DroppedState[];
}

/** `onShown` is called when it can no longer fail. Each step that shows adds to `undo` how to take it back. */
export async function present(
  { revision, entry, isComponent, page, ways }: Evaluated,
  base: Screen | undefined,
  onShown: () => void,
  undo: (() => void)[],
): Promise<Presented> {
  let restorePlace = frame.holdPlace?.() ?? ignore;
  const swap = isComponent && base?.isComponent ? undefined : swapRoots(revision, restorePlace, undo);
  const root = (swap ?? base!).root;
  const screen: Screen = { root, revision, isComponent, shownAt: 0, aside: swap ? undefined : base!.aside };
  const shown = () => {
    revision.phase = "live";
    revision.wasShown = true;
    screen.shownAt = performance.now();
    frame.visible = revision;
    const own = isComponent ? page : savePage();
    onShown();
    swap?.bringToFront();
    restorePage(own);
  };

  let reassigned: Element[] | undefined;
  let misfit: GuestFault | undefined;
  let dropped: DroppedState[] = [];
  if (isComponent) {
    const cleaned = (succession: Succession) => {
      if (swap) return;
      ({ reassigned, dropped } = succession);
      const old = base!.revision;
      old.isInherited = !!reassigned && (succession.hasKeptState || old.lineage === revision.lineage);
      shutDown(old);
    };
    const threw = (thrown: unknown) => void (misfit = describeFault("error", thrown, { revision }));
    const way = await revision.unlessFailed(
      frame.renderer!.show(root, entry, revision, { threw, shown, cleaned }, ways),
    );
    if (way !== "none, setting aside") misfit = undefined;
    if (misfit) {
      screen.aside = { files: new Map(base!.revision.source.list.map(({ name, text }) => [name, text])), restorePlace };
    } else if (way === "aside") {
      restorePlace = screen.aside!.restorePlace;
      screen.aside = undefined;
    }
  } else {
    restorePage(page);
    const mounted = (entry as (root: Element, api: unknown) => unknown)(root, revision.lineage.api);
    // A prefix gets no answers, so it may never finish.
    await revision.unlessFailed(revision.partial ? undefined : mounted);
    if (revision.partial && !root.hasChildNodes()) throw new Error("There is nothing to draw yet.");
    shown();
  }
  return { screen, hidden: swap?.hidden, reassigned, restorePlace, misfit, dropped };
}

/** Puts a new root in front of what is showing. */
function swapRoots(revision: Revision, restorePlace: () => void, undo: (() => void)[]) {
  const hidden = screenNodes().filter((node) => !screens.shelved?.nodes.includes(node) && !isAddedBy(revision, node));
  const root = createRoot();
  const bringToFront = () => {
    putAway(hidden);
    bringBack([root]);
  };
  const bringBackOld = () => {
    putAway([root], "loading");
    bringBack(hidden);
  };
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
  if (screens.front) beforePaint(() => revision.phase === "loading" && (bringBackOld(), restorePlace()));
  return { root, hidden, bringToFront };
}
