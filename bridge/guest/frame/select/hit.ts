// Finds the element that a person sees at a point. The browser's own answer is the one that takes the pointer's
// events, which may be a sheet of nothing, and is never one with `pointer-events: none`.
import { entryOf, isWithin, parentOf, shadowOf } from "../core.js";
import { coverAt, isBlank, isInBox, isNear, isOutlined, isPicture, opacityOf, type Point, textBoxes } from "./paint.js";

/** Below this opacity, an element is not seen at all. */
const UNSEEN = 0.02;
/** A blank layer that hides less than this is a tint on what lies beneath. One that lets the pointer through may hide more. */
const TINT = 0.1;
const DECORATIVE_TINT = 0.5;
/** How far from its label or icon a floating control without a background still is. */
const PADDING = 16;
const REST_MS = 150;

/**
 * While this is on, the browser's hit test finds everything. Switching it restyles the screen, so it stays on while
 * the pointer moves; and it goes off at rest, or a decorative layer would take the wheel from a list beneath it.
 */
const everything = new CSSStyleSheet();
everything.replaceSync("@layer{*{pointer-events:auto!important}}");
everything.disabled = true;
let resting: ReturnType<typeof setTimeout> | undefined;
let decorations = new WeakMap<Element, boolean>();

export function elementSeenAt(x: number, y: number): Element | undefined {
  clearTimeout(resting);
  resting = setTimeout(endHitTests, REST_MS);
  everything.disabled = false;
  const stack = stackIn(document, { x, y }).filter((node) => entryOf(node) && opacityOf(node) > UNSEEN);
  const seen = choose(stack, { x, y }) ?? stack[0];
  return iconOf(seen) ?? seen;
}

export function endHitTests(): void {
  everything.disabled = true;
  decorations = new WeakMap();
}

/** A stroke of an icon means the icon, unless it has JSX of its own. */
function iconOf(node: Element | undefined): Element | undefined {
  const svg = node?.closest("svg");
  return svg && isPicture(svg) && entryOf(svg)?.place?.instance === entryOf(node)?.place?.instance ? svg : undefined;
}

/** The elements at a point, the topmost first. */
function stackIn(scope: Document | ShadowRoot, point: Point): Element[] {
  if (!scope.adoptedStyleSheets.includes(everything)) {
    scope.adoptedStyleSheets = [...scope.adoptedStyleSheets, everything];
  }
  const own = scope.elementsFromPoint(point.x, point.y).filter((node) => node.getRootNode() === scope);
  return Array.from(new Set(own)).flatMap((node) => {
    const shadow = shadowOf(node);
    return shadow ? [...stackIn(shadow, point), node] : node;
  });
}

function choose(stack: Element[], point: Point): Element | undefined {
  const hasTextHere = (node: Element) => textBoxes(node).some((box) => isNear(box, point));
  const floor = stack.findIndex((node) => hasTextHere(node) || coverAt(node, point) !== undefined);
  const painter = stack[floor];
  const inSight = painter ? stack.slice(0, floor + 1) : stack;

  // Above the first element that paints here, all is see-through. Some of that is still what a person means.
  const meant = inSight.find((node, at) => {
    // A link's pseudo-element may be stretched over a whole card.
    if (node === painter || !isInBox(node, point)) return false;
    const coversOthers = inSight.slice(at + 1).some((below) => !isAround(below, node));
    if (painter && hasTextHere(painter) && !isAround(painter, node)) return false;
    return isLabelled(node, point) || (!coversOthers && !isSheet(node));
  });
  if (meant || !painter || !isTint(painter, point)) return meant ?? painter;
  const beneath = choose(stack.slice(floor + 1), point);
  return beneath && !isAround(beneath, painter) && !isBlank(beneath) ? beneath : painter;
}

/** Whether `outer` holds `inner`, itself or in a slot. */
function isAround(outer: Element, inner: Element): boolean {
  const scope = outer.getRootNode();
  const holdsSlot = scope instanceof ShadowRoot && scope.host.contains(inner) && !!outer.querySelector("slot");
  return holdsSlot || isWithin(inner, outer);
}

function isFloating(node: Element): boolean {
  return /absolute|fixed/.test(getComputedStyle(node).position);
}

/** A line of text or a control, whose box is its own even where nothing is painted. */
function isLabelled(node: Element, point: Point): boolean {
  const icons = node.matches("button,a") ? Array.from(node.children, (child) => child.getBoundingClientRect()) : [];
  // Text for screen readers alone has a box of one pixel.
  const boxes = [...textBoxes(node), ...icons].filter(({ width }) => width > 1);
  return isFloating(node) ? boxes.some((box) => isNear(box, point, PADDING)) : boxes.length > 0;
}

/** Whether it is a layer that was laid over its parent, and not a box with content of its own. */
function isSheet(node: Element): boolean {
  if (isOutlined(node)) return false;
  if (isFloating(node)) return isBlank(node) || node.matches("button,a") || isDecoration(node);
  if (node instanceof SVGGeometryElement) return true;
  const parent = parentOf(node);
  return !!parent && isBlank(parent) && isSheet(parent);
}

function isTint(node: Element, point: Point): boolean {
  if (node instanceof HTMLCanvasElement) return isDecoration(node);
  if (!isBlank(node) && !isPicture(node)) return false;
  const cover = (coverAt(node, point) ?? 1) * opacityOf(node);
  return cover < TINT || (cover < DECORATIVE_TINT && isDecoration(node));
}

/** Whether the screen's own styles let the pointer through it. */
function isDecoration(node: Element): boolean {
  if (!decorations.has(node)) {
    everything.disabled = true;
    decorations.set(node, getComputedStyle(node).pointerEvents === "none");
    everything.disabled = false;
  }
  return decorations.get(node)!;
}
