// The screens that are mounted, and how one ends.
import { nameScreen } from "../elements/registry.js";
import { rememberSites } from "../elements/sites.js";
import { type PageState, restorePage, savePage } from "../ownership/page.js";
import { frame, hooks, revisions } from "../state.js";
import type { Revision } from "./revision.js";

export interface Screen {
  root: HTMLElement;
  revision: Revision;
  /** Whether it shows a component, which the next one can replace in place. */
  isComponent: boolean;
  /** On `performance.now()`'s clock. */
  shownAt: number;
  /** The texts, by name, whose state the renderer has set aside in this root, and how to find the person's place in it. */
  aside?: { files: Map<string, string>; restorePlace(): void } | undefined;
}

export const screens: {
  /** What a person sees. */
  front?: Screen | undefined;
  /** While a stream draws: the screen from before it, mounted and out of sight. */
  shelved?: { screen: Screen | undefined; nodes: Element[]; page: PageState; restorePlace(): void } | undefined;
} = {};

export function shutDown(revision: Revision): void {
  revision.close();
  const goesOn = revision.isInherited && revision.lineage.shown;
  if (!revision.partial && !goesOn) for (const hook of hooks) hook.replaced?.();
}

export function discard(old: Screen | undefined, nodes: Element[]): void {
  if (old) {
    // The page is the next screen's by now, whatever this one's cleanups do to it.
    const page = savePage();
    frame.renderer?.remove(old.root);
    restorePage(page);
    shutDown(old.revision);
  }
  for (const node of nodes) node.remove();
}

/** Brings styles, hooks and ids into line with the screen in front. `reassigned` is as `nameScreen` takes it. */
export function settle(reassigned?: Element[]): void {
  const { front, shelved } = screens;
  frame.visible = front?.revision;
  for (const each of revisions.values()) for (const style of each.styles) style.disabled = each !== frame.visible;
  for (const hook of hooks) hook.committed?.();
  if (front && !front.revision.partial) rememberSites(front.revision.source.list);
  nameScreen(front?.root, [front?.revision, shelved?.screen?.revision], reassigned);
}
