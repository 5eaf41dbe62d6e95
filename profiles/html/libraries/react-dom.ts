// The global ReactDOM of version 18, the last that had one: both entries together, and the old way to render.
import type { ReactNode } from "react";
import * as dom from "react-dom";
import { createRoot, hydrateRoot, type Root } from "react-dom/client";

const roots = new WeakMap<Element, Root>();

export function render(children: ReactNode, container: Element, done?: () => void): void {
  if (!roots.has(container)) roots.set(container, createRoot(container));
  dom.flushSync(() => roots.get(container)!.render(children));
  done?.();
}

export function unmountComponentAtNode(container: Element): boolean {
  roots.get(container)?.unmount();
  return roots.delete(container);
}

const ReactDOM = { ...dom, createRoot, hydrateRoot, render, unmountComponentAtNode };
Object.assign(globalThis, { ReactDOM });

export const { createPortal, flushSync, version } = dom;
export { createRoot, hydrateRoot };
export default ReactDOM;
