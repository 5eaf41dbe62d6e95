// What a change to a site's markup would reach. In HTML a tag draws one element, and its attributes are that element's.
import type { Use } from "../../../../bridge/protocol/renderer.js";
import { twins } from "../markup/twins.js";
import { STAMP, siteOf, writtenSiteOf } from "./stamps.js";

export function useOf(element: Element, site: number, written: Document | undefined): Use | undefined {
  let root: Element | null = element;
  while (root && siteOf(root) !== site) root = root.parentElement;
  if (!root) return undefined;
  const roots = [root];
  const prop = (name: string) => root.getAttribute(name === "className" ? "class" : name);
  return { roots, prop, receivers: () => roots, textHolders: () => (isRewritten(root, written) ? [] : roots) };
}

/** Whether a script has replaced the text that the markup gave an element, so that an edit to that would not show. */
function isRewritten(element: Element, written: Document | undefined): boolean {
  const source = written?.querySelector(`[${STAMP}="${writtenSiteOf(element)}"]`);
  return !!source && twins.get(source) === element && ownTextOf(source) !== ownTextOf(element);
}

function ownTextOf(element: Element): string {
  const texts = Array.from(element.childNodes, (child) => (child instanceof Text ? child.data : ""));
  return texts.join("").trim();
}
