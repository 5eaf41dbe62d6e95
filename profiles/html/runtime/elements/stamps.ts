// Which site an element comes from. One that was parsed from the source's markup says so in its stamp. Any other belongs
// to the statement that was running when it came to be.
import { current, startOf } from "../page.js";

/** A site's key, for the document's markup. For markup in a script it is the code's key, a colon, and a number in that. */
export const STAMP = "data-viv-at";

/** The sites within `<template>`, each of which can make many elements. */
export const templateSites = new Set<number>();

const sites = new WeakMap<Element, number>();
/** The stamp of the statement that is making elements. */
let maker: string | undefined;
let willClear = false;

/** A statement that may make elements is compiled to `$viv.made($viv.making(stamp), statement)`. */
export const makers = {
  making(stamp: string): string | undefined {
    const outer = maker;
    maker = stamp;
    // After a throw or an `await`, `made` comes late or never.
    if (!willClear) queueMicrotask(() => ((maker = undefined), (willClear = false)));
    willClear = true;
    return outer;
  },
  made<Value>(outer: string | undefined, value: Value): Value {
    if (value instanceof Element && !value.isConnected) noteMade(value);
    else if (value instanceof HTMLTableRowElement || value instanceof HTMLTableCellElement) noteMade(value);
    maker = willClear ? outer : undefined;
    return value;
  },
};

/** Gives a new node, and those below it, to the statement that is running, unless they have a site. */
export function noteMade(node: Node): void {
  const site = maker === undefined ? undefined : keyOf(maker);
  if (site === undefined) return;
  // What the parser adds to stamped markup, such as a `tbody`, is part of that.
  const visit = (each: Node) => {
    if (each instanceof Element && (sites.has(each) || each.hasAttribute(STAMP))) return;
    if (each instanceof Element) sites.set(each, site);
    for (let child = (each as Element).firstElementChild; child; child = child.nextElementSibling) visit(child);
  };
  visit(node);
}

/** For an element that a library has drawn from the source. */
export function setSite(element: Element, site: number): void {
  sites.set(element, site);
}

/** The key of an element's site. */
export function siteOf(element: Element): number | undefined {
  const written = writtenSiteOf(element);
  if (written !== undefined) return written;
  const stamp = sites.has(element) ? null : element.getAttribute(STAMP);
  const site = stamp ? keyOf(stamp) : undefined;
  if (site !== undefined) sites.set(element, site);
  return sites.get(element);
}

/** The same, only for an element of the document's own markup. */
export function writtenSiteOf(element: Element): number | undefined {
  return Number(element.getAttribute(STAMP)) || undefined;
}

function keyOf(stamp: string): number | undefined {
  const colon = stamp.lastIndexOf(":");
  const start = startOf(stamp.slice(0, colon));
  return start && current.run.files[start.file]?.siteKeys[start.firstSite + Number(stamp.slice(colon + 1))];
}
