// An app that starts from its `index.html`. Its `main` runs as it is written, and what that renders becomes the screen.
import { createElement, type ReactNode, use, useSyncExternalStore } from "react";
import type { Program } from "../../../bridge/protocol/project.js";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { kernel, seams } from "./frame.js";
import { attributesOf, dress, type Page } from "./shell.js";

/** How long a `main` may take to call `render`, once it has run. */
const RENDER_MS = 2000;

interface App {
  page: Page;
  /** Undefined until `main` has rendered. An edit that keeps that statement keeps this. */
  drawn?: { node: ReactNode; id: string } | undefined;
  /** While `main` runs: what it finds in place of the page's elements. */
  standIn?: Element | undefined;
}

const apps = new WeakMap<RevisionView, App>();
const listeners = new Set<() => void>();
let latest: RevisionView | undefined;

seams.takeRoot = (container) => {
  const lineage = latest?.lineage;
  const app = lineage && apps.get(lineage.current);
  const isOfPage = app?.standIn?.contains(container) || container?.matches("#vivarium-root>[id]");
  if (!app || !isOfPage || (app.drawn && app.drawn.id !== container!.id && !app.standIn)) return undefined;
  const { id } = container!;
  return (node) => {
    const current = apps.get(lineage.current);
    if (current) current.drawn = { node, id };
    for (const listener of listeners) listener();
  };
};

export async function startMain({ revision, base, project, run, fallBack }: Program, page: Page): Promise<unknown> {
  const before = base && apps.get(base)?.drawn;
  const app: App = { page, drawn: before, standIn: createStandIn(page) };
  apps.set((latest = revision), app);
  const isOn = () => revision.phase !== "closed";
  dress(document.documentElement, attributesOf(page.document.documentElement), isOn);
  dress(document.body, attributesOf(page.document.body), isOn);
  if (!before) document.title = page.document.title;
  try {
    await run(project!.main!);
    if (!app.drawn) await whenRendered(app, project!.main!);
    return Root;
  } catch (thrown) {
    // An edit that breaks a `main` which ran is to be refused.
    const component = before || !project!.component ? undefined : await run(project!.component).catch(() => undefined);
    if (!component?.default) throw thrown;
    fallBack(thrown);
    return component.default;
  } finally {
    app.standIn = void app.standIn!.remove();
  }
}

/** It comes first, so that `getElementById` finds it. */
function createStandIn(page: Page): Element {
  const holder = kernel.adopt(Object.assign(document.createElement("div"), { hidden: true }));
  for (const { id } of page.document.body.querySelectorAll("[id]"))
    holder.append(Object.assign(document.createElement("div"), { id }));
  if (!holder.firstChild) holder.append(Object.assign(document.createElement("div"), { id: "root" }));
  document.body.prepend(holder);
  return holder;
}

function whenRendered(app: App, main: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = subscribe(() => app.drawn && (stop(), resolve()));
    setTimeout(
      () => (stop(), reject(new Error(`${main} did not render anything into an element of its page.`))),
      RENDER_MS,
    );
  });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** The root, and beside it the page's empty elements, which are there for portals. */
function Root(): ReactNode {
  const app = apps.get(use(seams.RevisionContext)!)!;
  const { node, id } = useSyncExternalStore(subscribe, () => app.drawn!);
  const written = Array.from(app.page.document.body.querySelectorAll(":scope > div[id]:empty"));
  const root = app.page.document.getElementById(id) ?? Object.assign(document.createElement("div"), { id });
  return (written.includes(root) ? written : [root, ...written]).map((element) => {
    const { class: className, style, ...others } = attributesOf(element);
    const ref = (own: HTMLElement | null) => void (own && style && (own.style.cssText = style));
    return createElement(
      element.localName,
      { ...others, key: element.id, className, ref },
      element === root ? node : undefined,
    );
  });
}
