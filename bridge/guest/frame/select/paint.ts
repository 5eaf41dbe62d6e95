// What an element itself puts on the screen, as far as its computed style tells.
import { parentOf, shadowOf } from "../core.js";

/** Elements that the browser fills. */
const FILLED = "img,video,audio,canvas,iframe,input,select,textarea,progress,meter";
/** An `<svg>` up to this size is an icon, and the gaps between its strokes belong to it. */
const ICON_SIZE = 64;
const COLORS = /(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

export interface Point {
  x: number;
  y: number;
}

export function isNear({ left, top, right, bottom }: DOMRect, { x, y }: Point, margin = 0): boolean {
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}

/** The browser's hit test rounds to whole pixels. */
export function isInBox(node: Element, point: Point): boolean {
  return Array.from(node.getClientRects()).some((box) => isNear(box, point, 1));
}

/** Its own opacity and that of everything around it. */
export function opacityOf(node: Element | null): number {
  return node ? Number(getComputedStyle(node).opacity) * opacityOf(parentOf(node)) : 1;
}

/** The boxes of the text that is directly in an element. */
export function textBoxes(node: Element): DOMRect[] {
  const range = document.createRange();
  return Array.from((shadowOf(node) ?? node).childNodes).flatMap((child) => {
    if (!(child instanceof Text) || !child.data.trim()) return [];
    range.selectNode(child);
    return Array.from(range.getClientRects());
  });
}

export function isPicture(node: Element): boolean {
  if (!(node instanceof SVGSVGElement)) return node.matches(FILLED);
  const { width, height } = node.getBoundingClientRect();
  return Math.max(width, height) <= ICON_SIZE;
}

/** Whether there is no text and no picture in it. */
export function isBlank(node: Element): boolean {
  if (node instanceof SVGElement) return !node.closest("text") && !isPicture(node);
  return !isPicture(node) && !shadowOf(node) && !node.textContent.trim() && !node.querySelector(`svg,${FILLED}`);
}

/** How much of what lies behind a point the element hides there, at least, from 0 to 1. Undefined if it paints nothing. */
export function coverAt(node: Element, point: Point): number | undefined {
  const style = getComputedStyle(node);
  if (node instanceof SVGGeometryElement) {
    const alpha = (paint: string, opacity: string) => (paint === "none" ? 0 : alphaOf(paint) * Number(opacity));
    return Math.max(alpha(style.fill, style.fillOpacity), alpha(style.stroke, style.strokeOpacity)) || undefined;
  }
  const isInside = isInBox(node, point);
  if (isInside && (isPicture(node) || node.matches("use,image") || isOnBorder(node, style, point))) return 1;
  // A pseudo-element may be stretched far beyond its element.
  const pseudos = ["::before", "::after"]
    .map((name) => getComputedStyle(node, name))
    .filter(({ content, opacity }) => content !== "none" && Number(opacity));
  if (!isInside && node.matches("dialog,[popover]")) pseudos.push(getComputedStyle(node, "::backdrop"));
  const covers = [...(isInside ? [style] : []), ...pseudos].flatMap((each) => backgroundOf(each) ?? []);
  return covers.length ? Math.max(...covers) : undefined;
}

/** Whether a border or a shadow shows where it is. */
export function isOutlined(node: Element): boolean {
  const { borderWidth, borderColor, boxShadow } = getComputedStyle(node);
  return (/[1-9]/.test(borderWidth) && alphasIn(borderColor).some(Boolean)) || alphasIn(boxShadow).some(Boolean);
}

function backgroundOf(style: CSSStyleDeclaration): number | undefined {
  const filter = style.backdropFilter || style.getPropertyValue("-webkit-backdrop-filter");
  if ((filter && filter !== "none") || style.backgroundImage.includes("url(")) return 1;
  const color = alphaOf(style.backgroundColor);
  const stops = alphasIn(style.backgroundImage);
  if (!color && !stops.some(Boolean)) return undefined;
  // A blurred shape is a glow.
  return style.filter.includes("blur") ? 0 : Math.max(color, stops.length && Math.min(...stops));
}

function isOnBorder(node: Element, style: CSSStyleDeclaration, { x, y }: Point): boolean {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  return Object.entries({ left: x - left, top: y - top, right: right - x, bottom: bottom - y }).some(
    ([side, depth]) => {
      const width = parseFloat(style.getPropertyValue(`border-${side}-width`));
      return width > 0 && depth <= width && alphaOf(style.getPropertyValue(`border-${side}-color`)) > 0;
    },
  );
}

function alphasIn(value: string): number[] {
  return (value.match(COLORS) ?? []).map(alphaOf);
}

/** A computed colour is `rgba(r, g, b, alpha)`, or has its alpha after a slash, or is opaque. */
function alphaOf(color: string): number {
  return Number(/(?:^rgba\(.*,|\/)\s*([\d.e-]+)\)$/.exec(color)?.[1] ?? 1);
}
