// What lies outside its box: a page that is wider than its window, and text that is cut off.

/** Less than this is a glyph's edge, or rounding. */
const SLACK = 4;

/** The edges that cut off what is inside them, as `[start, end]`. There are none where a person can scroll. */
export interface Clip {
  x?: [number, number] | undefined;
  y?: [number, number] | undefined;
}

/** How many pixels of a box, or else of the page, need scrolling sideways. */
export function overflowOf(box?: DOMRect): number {
  const { clientWidth, scrollWidth } = document.documentElement;
  if (box) return box.width ? Math.round(Math.max(box.right + scrollX - clientWidth, -box.left - scrollX) - 1) : 0;
  const isLocked = [document.documentElement, document.body].some((it) =>
    /hidden|clip/.test(getComputedStyle(it).overflowX),
  );
  return isLocked ? 0 : scrollWidth - clientWidth - SLACK;
}

export function clipOf(style: CSSStyleDeclaration, box: DOMRect, outer: Clip): Clip {
  const { overflowX, overflowY, position } = style;
  // An ellipsis or a mask says that the cut is meant, and what is moved or placed by hand may be on its way in.
  const isMeant =
    style.textOverflow === "ellipsis" ||
    !["none", ""].includes(style.webkitLineClamp) ||
    !["none", ""].includes(style.maskImage);
  if (isMeant) return {};
  const isPlaced =
    position === "fixed" || position === "absolute" || style.transform !== "none" || style.animationName !== "none";
  const edges = (overflow: string, own: [number, number], given: Clip["x"]) =>
    overflow === "visible" ? (isPlaced ? undefined : given) : /hidden|clip/.test(overflow) ? own : undefined;
  return { x: edges(overflowX, [box.left, box.right], outer.x), y: edges(overflowY, [box.top, box.bottom], outer.y) };
}

const range = new Range();

/** How many pixels of a text are cut off. One that is hidden whole, as in a closed panel, has lost none. */
export function clippedBy(text: Text, style: CSSStyleDeclaration, { x, y }: Clip): number {
  if (!x && !y) return 0;
  range.selectNodeContents(text);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  const losses = (
    [
      [x, left, right],
      [y, top, bottom],
    ] as const
  ).map(([edges, start, end]) => {
    if (!edges) return 0;
    const shown = Math.min(end, edges[1]) - Math.max(start, edges[0]);
    return shown > 1 ? end - start - shown : -Infinity;
  });
  // A line's box is taller than its letters.
  const isCut = losses[0]! > SLACK || losses[1]! > Math.max(SLACK, parseFloat(style.fontSize) / 2);
  return isCut && !losses.includes(-Infinity) ? Math.round(Math.max(...losses)) : 0;
}
