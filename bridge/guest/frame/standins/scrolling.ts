// The browser's `scrollIntoView` goes on past the frame, and moves the host page. This one stops at the frame, unless
// the person asked for something that they would otherwise not see.
import { isAnswering } from "./person.js";
import { measureSight } from "./sight.js";
import { assign } from "./tools.js";

type Span = [start: number, end: number];
type Position = { left: number; top: number };

/** Where each scroller was last sent. */
const goals = new WeakMap<Element, Position>();

export function installScrolling(): void {
  const native = Element.prototype.scrollIntoView;
  const reveal = (element: Element, options: ScrollIntoViewOptions) => {
    const place = scrollWithinFrame(element, options);
    if (!place || !isAnswering()) return;
    void measureSight().then(({ top, bottom }) => {
      if (place.top < top - 1 || place.bottom > bottom + 1) native.call(element, options);
    });
  };
  Element.prototype.scrollIntoView = function (given) {
    reveal(this, typeof given === "object" ? { ...given } : { block: given === undefined || given ? "start" : "end" });
  };
  if (!("scrollIntoViewIfNeeded" in Element.prototype)) return;
  assign(Element.prototype, {
    scrollIntoViewIfNeeded(this: Element) {
      reveal(this, { block: "nearest" });
    },
  });
}

/** Scrolls what holds the element, up to the frame's own viewport. Returns where it comes to rest, if it is drawn. */
export function scrollWithinFrame(element: Element, options: ScrollIntoViewOptions): DOMRect | undefined {
  if (!element.getClientRects().length) return undefined;
  // Where an outer scroller must go depends on where the inner ones end up. So each jumps there first, and goes back.
  const moves = Array.from(scrollersOf(element), (scroller) => {
    const from = positionOf(scroller);
    scroller.scrollBy({ ...distanceTo(element, scroller, options), behavior: "instant" });
    return { scroller, from, to: positionOf(scroller) };
  });
  const place = element.getBoundingClientRect();
  for (const { scroller, from, to } of moves) {
    if (from.left === to.left && from.top === to.top) continue;
    scroller.scrollTo({ ...from, behavior: "instant" });
    scroller.scrollTo({ ...to, behavior: options.behavior ?? "auto" });
    void finishUnseen(scroller, to);
  }
  return place;
}

/** A frame that is out of sight is not animated, so a smooth scroll in it would not arrive. */
async function finishUnseen(scroller: Element, goal: Position): Promise<void> {
  goals.set(scroller, goal);
  if (scroller.scrollLeft === goal.left && scroller.scrollTop === goal.top) return;
  const { height } = await measureSight();
  if (!height && goals.get(scroller) === goal) scroller.scrollTo({ ...goal, behavior: "instant" });
}

function positionOf(scroller: Element): Position {
  return { left: scroller.scrollLeft, top: scroller.scrollTop };
}

/** The boxes around an element that it overflows, innermost first. To scroll one that cannot scroll does nothing. */
function* scrollersOf(element: Element): Generator<Element> {
  for (let box = holderOf(element); box; box = holderOf(box)) {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) yield box;
  }
}

function holderOf(element: Element): Element | null | undefined {
  const isOutOfFlow = element instanceof HTMLElement && /absolute|fixed/.test(getComputedStyle(element).position);
  if (isOutOfFlow && element !== document.body) return element.offsetParent;
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

function distanceTo(element: Element, scroller: Element, options: ScrollIntoViewOptions) {
  const { block = "start", inline = "nearest" } = options;
  const { clientWidth, clientHeight, clientLeft, clientTop, offsetWidth } = scroller as HTMLElement;
  const isViewport = scroller === document.documentElement;
  const outer = isViewport ? new DOMRect() : scroller.getBoundingClientRect();
  // A dialog that is zooming in is drawn smaller than it scrolls.
  const scale = Math.abs(outer.width - offsetWidth) < 1 ? 1 : outer.width / offsetWidth || 1;
  const target = element.getBoundingClientRect();
  const [own, around] = [getComputedStyle(element), getComputedStyle(scroller)];

  const along = (start: "top" | "left", end: "bottom" | "right", border: number, size: number, align: string) => {
    const margin = (side: string) => pixels(own.getPropertyValue(`scroll-margin-${side}`), 0);
    const padding = (side: string) => pixels(around.getPropertyValue(`scroll-padding-${side}`), size);
    const inside = (position: number) => (position - outer[start]) / scale - (isViewport ? 0 : border);
    const wanted: Span = [inside(target[start]) - margin(start), inside(target[end]) + margin(end)];
    return distance(wanted, [padding(start), size - padding(end)], align);
  };
  const mirrored = around.direction === "rtl" && { start: "end", end: "start" }[inline as string];
  return {
    top: along("top", "bottom", clientTop, clientHeight, block),
    left: along("left", "right", clientLeft, clientWidth, mirrored || inline),
  };
}

function distance([start, end]: Span, [portStart, portEnd]: Span, align: string): number {
  const [toStart, toEnd] = [start - portStart, end - portEnd];
  if (align === "start") return toStart;
  if (align === "end") return toEnd;
  if (align === "center") return (toStart + toEnd) / 2;
  // It is inside the port already, or covers it.
  if (toStart * toEnd <= 0) return 0;
  return Math.abs(toStart) < Math.abs(toEnd) ? toStart : toEnd;
}

/** A length in pixels or as a percentage of `whole`. Anything else, such as `auto`, is 0. */
export function pixels(length: string, whole: number): number {
  return (parseFloat(length) || 0) * (length.endsWith("%") ? whole / 100 : 1);
}
