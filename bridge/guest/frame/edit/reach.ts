// Whether a change to some JSX would be a change to the element that was picked. A component draws elements of its
// own, and puts its children and its props where it likes.
import type { Aspect, GuestMethods } from "../../../protocol/messages.js";
import type { Use } from "../../../protocol/renderer.js";
import { entryOf, frame, isWithin, parentOf, resolve } from "../core.js";
import { summarize } from "../inspect/describe.js";
import { elementsOf, instancesOf } from "../inspect/inspect.js";

const MAX_OTHERS = 4;

export const reach: GuestMethods["reach"] = ({ target, aspect, depth }) => {
  const node = resolve(target)?.node;
  if (!node) return null;
  const revision = frame.visible?.id ?? 0;
  const { key, site, use } = useAt(node, depth);
  if (!use) return { revision, site: null, count: 1, reaches: false, others: [], whole: null };

  const wholes = wholesOf(use);
  // The source's own component is known not to read a prop that it does not pass on.
  const reached = reachedBy(use, aspect, depth && aspect !== "all" ? [] : wholes, node);
  // Several roots have no one element that stands for them, but for the one that they are in.
  const others = aspect === "all" && !wholes.length ? ancestorsOf(node, use) : reached;
  const named = (nodes: Element[]) => nodes.flatMap((each) => (each !== node && entryOf(each)) || []).map(summarize);
  return {
    revision,
    site: site!,
    count: (depth ? elementsOf(site!).length : instancesOf(key!)?.size) || 1,
    reaches: reached.includes(node),
    others: named(others).slice(0, MAX_OTHERS),
    whole: wholes.includes(node) ? null : (named(wholes)[0] ?? null),
  };
};

/** The JSX behind an element, or with a `depth` the use of a component that holds it. */
export function useAt(node: Element, depth: number) {
  const made = madeAtOrAbove(node);
  const place = entryOf(made)?.place;
  const key = depth ? place?.owners[depth - 1] : place?.site;
  const site = frame.visible?.source.siteOf(key);
  const use = site === undefined ? undefined : (frame.renderer ?? frame.pages)?.useOf(made!, key!);
  return { made, place, key, site, use };
}

/** Markup and DOM calls make elements that the renderer does not know. */
function madeAtOrAbove(node: Element | null): Element | null {
  while (node && !entryOf(node)?.place) node = parentOf(node);
  return node;
}

function ancestorsOf(node: Element, { roots }: Use): Element[] {
  const ancestors: Element[] = [];
  for (let above = parentOf(roots.find((root) => isWithin(node, root))); above; above = parentOf(above)) {
    ancestors.push(above);
  }
  return ancestors;
}

/** The elements of which it is true that a change to this aspect changes them, and nothing outside them. */
function reachedBy(use: Use, aspect: Aspect, wholes: Element[], picked: Element): Element[] {
  if (aspect === "all") return wholes;
  if (aspect === "text") {
    const holders = use.textHolders();
    const isAllItsText = holders.some((each) => isWithin(each, picked)) && !hasOtherText(picked, holders);
    return isAllItsText ? [picked, ...holders] : holders;
  }
  const receivers = use.receivers(aspect.prop)?.filter((node) => node === picked || isShown(node));
  const outermost = outermostOf(receivers ?? []);
  // Any other prop may be one that the component reads itself.
  if (aspect.prop !== "className" && aspect.prop !== "style") return [...outermost, ...wholes];
  return outermost.length || receivers?.length === 0 ? outermost : wholes;
}

/** The elements that stand for all that a use draws: its only root, and the one that it merely wraps. */
function wholesOf(use: Use): Element[] {
  const roots = use.roots.length > 1 ? use.roots.filter(isShown) : use.roots;
  const [main] = outermostOf(use.receivers("className") ?? []);
  const isAll = main && roots.every((root) => (root.contains(main) ? onlyWraps(root, main) : isBackdrop(root)));
  return [...(isAll ? [main] : []), ...(roots.length === 1 ? roots : [])];
}

/** The one that holds all the rest, if there is one. */
function outermostOf(nodes: Element[]): Element[] {
  const [first] = nodes;
  return first && nodes.every((node) => first.contains(node)) ? [first] : [];
}

/** A field's icon does not count. */
function onlyWraps(root: Element, main: Element): boolean {
  const isContent = (node: Node) =>
    node instanceof Element ? isShown(node) && node.localName !== "svg" : !!node.textContent?.trim();
  for (let node = main; node !== root; node = node.parentElement!) {
    if (Array.from(node.parentElement!.childNodes).some((other) => other !== node && isContent(other))) return false;
  }
  return true;
}

function isBackdrop(node: Element): boolean {
  return !node.hasChildNodes() && getComputedStyle(node).position === "fixed";
}

/** A control that is drawn by hand keeps a real one out of sight, for its form. */
function isShown(node: Element): boolean {
  return !node.matches(":is(input,select)[aria-hidden=true]") && getComputedStyle(node).display !== "none";
}

function hasOtherText(node: Element, holders: Element[]): boolean {
  if (holders.includes(node) || node.matches("style,script,title,desc")) return false;
  return Array.from(node.childNodes).some((child) =>
    child instanceof Element ? hasOtherText(child, holders) : child instanceof Text && !!child.data.trim(),
  );
}
