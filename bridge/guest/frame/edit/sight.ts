// What an edit that follows a value needs to know of the screen: which value shows, for which use and in which row.
import { type Aspect, type Seen, SIGHT_LIMITS } from "../../../protocol/edit.js";
import type { GuestMethods } from "../../../protocol/messages.js";
import type { Use } from "../../../protocol/renderer.js";
import { entryOf, frame, listEntries, resolve } from "../core.js";
import { elementsOf } from "../inspect/inspect.js";
import { reach, useAt } from "./reach.js";
import { holderOf, ownTextOf, textsOfRow } from "./texts.js";

export const sight: GuestMethods["sight"] = ({ target, aspect, depth, ofSite }) => {
  const picked = resolve(target)?.node;
  const node = picked && aspect === "text" ? holderOf(picked) : picked;
  const ref = entryOf(node)?.ref;
  if (!node || !ref || (aspect === "text" && !reach({ target: ref, aspect, depth })?.reaches)) return null;
  const rowsOf = (frame.renderer ?? frame.pages)!.rowFinder();
  const siteOf = (key: number | undefined) => frame.visible?.source.siteOf(key);

  const see = (element: Element, from: number): Seen[] => {
    const { made, place, site, use } = useAt(element, from);
    if (!use) return [];
    const owners = place!.owners.slice(from).flatMap((key) => siteOf(key) ?? []);
    const rows = rowsOf(made!).flatMap(({ row, site: key }) => {
      const { index, list } = row;
      const own = siteOf(key);
      return own === undefined ? [] : { site: own, key: row.key, index, count: list.length, texts: textsOfRow(row) };
    });
    return [{ site: site!, shown: shownBy(element, use, aspect), owners, rows }];
  };
  const [own] = see(node, depth);
  if (!own) return null;
  const others = ofSite ? elementsOf(own.site) : listEntries().filter(({ node: it }) => shares(it!, node, aspect));
  const peers = others.filter((it) => it.node !== node).slice(0, SIGHT_LIMITS.peers);
  return {
    own,
    classes: node.getAttribute("class") ?? "",
    peers: peers.flatMap((it) => see(it.node!, ofSite ? depth : 0)),
  };
};

/** A style is told by the names of its properties. */
function shownBy(element: Element, use: Use, aspect: Aspect): string | null {
  if (typeof aspect === "string") return aspect === "text" ? ownTextOf(element) : null;
  const value = use.prop(aspect.prop);
  if (typeof value === "string" || typeof value === "number") return `${value}`;
  // What a function makes of them is in the document.
  if (typeof value === "function" && aspect.prop === "className") return element.getAttribute("class");
  return value && aspect.prop === "style" ? Object.keys(value).join(" ") : null;
}

function shares(other: Element, node: Element, aspect: Aspect): boolean {
  if (aspect === "all") return false;
  if (aspect === "text") return ownTextOf(other).includes(ownTextOf(node).trim() || "\0");
  const name = aspect.prop === "className" ? "class" : aspect.prop;
  const value = node.getAttribute(name);
  return value === null
    ? entryOf(other)?.place?.site === entryOf(node)?.place?.site
    : other.getAttribute(name) === value;
}

export const values: GuestMethods["values"] = (target) => {
  const node = resolve(target)?.node;
  if (!node) return null;
  const [className, { style }] = [useAt(node, 0).use?.prop("className"), node as HTMLElement];
  // Its text keeps `margin` whole, where its list of names has the four sides.
  const names = Array.from(style?.cssText.matchAll(/(?:^|; )([\w-]+):/g) ?? [], ([, name]) => name!);
  const camelCase = (name: string) =>
    name.startsWith("--") ? name : name.replace(/-./g, (it) => it[1]!.toUpperCase());
  return {
    text: ownTextOf(holderOf(node) ?? node).trim(),
    className: typeof className === "string" ? className : "",
    classes: Array.from(node.classList),
    style: names.map((name) => [camelCase(name), style.getPropertyValue(name)]),
  };
};
