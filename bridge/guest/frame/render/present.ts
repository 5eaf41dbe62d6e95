// Draws a revision's default export: a component in place of the one before, and anything else in a new root.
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
}

export interface Presented {
  screen: Screen;
  /** The nodes of the screen before, which are out of sight now. Undefined if it was replaced in place. */
  hidden: Element[] | undefined;
  /** If the screen before lives on: its elements that may now come from other JSX. */
  reassigned: Element[] | undefined;
  restorePlace(): void;
}

/** `onShown` is called when it can no longer fail. Each step that shows adds to `undo` how to take it back. */
export async function present(
  { revision, entry, isComponent, page }: Evaluated,
  base: Screen | undefined,
  onShown: () => void,
  undo: (() => void)[],
): Promise<Presented> {
  const restorePlace = frame.holdPlace?.() ?? ignore;
  const swap = isComponent && base?.isComponent ? undefined : swapRoots(revision, restorePlace, undo);
  const root = (swap ?? base!).root;
  const shown = () => {
    revision.phase = "live";
    revision.wasShown = true;
    frame.visible = revision;
    const own = isComponent ? page : savePage();
    onShown();
    swap?.bringToFront();
    restorePage(own);
  };

  let reassigned: Element[] | undefined;
  if (isComponent) {
    const cleaned = (isKept: boolean, elements: Element[]) => {
      if (swap) return;
      if (isKept) reassigned = elements;
      base!.revision.isInherited = isKept;
      shutDown(base!.revision);
    };
    await revision.unlessFailed(frame.renderer!.show(root, entry, revision, { shown, cleaned }));
  } else {
    restorePage(page);
    const mounted = (entry as (root: Element, api: unknown) => unknown)(root, revision.api);
    // A prefix gets no answers, so it may never finish.
    await revision.unlessFailed(revision.partial ? undefined : mounted);
    if (revision.partial && !root.hasChildNodes()) throw new Error("There is nothing to draw yet.");
    shown();
  }
  return { screen: { root, revision, isComponent }, hidden: swap?.hidden, reassigned, restorePlace };
}

/** Puts a new root in front of what is showing. */
function swapRoots(revision: Revision, restorePlace: () => void, undo: (() => void)[]) {
  const hidden = screenNodes().filter((node) => !screens.shelved?.nodes.includes(node));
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
