// Dialogs, sheets and toasts are placed by the viewport, which here is the whole frame, however little of it is in
// sight. So each is moved to where the person is looking as it opens. Animations move them, and leave the DOM as it is.
import { SCREEN_PX } from "./rules.js";
import type { Band } from "./sight.js";

const DIALOG = "[role=dialog],[role=alertdialog],dialog[open]";
const MARGIN = 16;

interface Placing {
  band: Band;
  /** A list of toasts is placed again for each that joins it. */
  children: number;
  keyframe?: string;
  animation?: Animation;
}

/** Headers, backgrounds and the like, which came with the screen and stay where they are. */
const furniture = new WeakSet<Element>();
/** What came with the screen, but above or below the frame. It is moved only while it is out of there. */
const stowable = new WeakSet<Element>();
const placings = new WeakMap<Element, Placing>();
/** What showed last time. A dialog may stay in the document while it is closed, and then open somewhere else. */
let open = new Set<Element>();
/** What was once seen to be shorter than the frame, and so only happens to be as high as it when it is. */
const short = new WeakSet<Element>();

export const isDrawn = (element: Element): boolean => element.getClientRects().length > 0;

const isSeen = (element: Element) =>
  element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
const isDialog = (element: Element) => element.matches(DIALOG) || !!element.querySelector(DIALOG);

/** A drawer that is closed often waits just past an edge. */
function isShowing(element: HTMLElement): boolean {
  const { left, right } = element.getBoundingClientRect();
  return isSeen(element) && right > 0 && left < innerWidth;
}

/** Whether it lies above or below the frame, wherever this file has moved it. */
function isPastEnd(element: HTMLElement): boolean {
  const top = element.offsetTop + new DOMMatrix(getComputedStyle(element).transform).f;
  return (
    element.offsetHeight > 0 && (top + element.offsetHeight < 1 || top > document.documentElement.clientHeight - 1)
  );
}

const isStowed = (element: HTMLElement) => stowable.has(element) && isPastEnd(element);

/** Call it with what is fixed when a revision has been drawn. */
export function noteFurniture(fixed: HTMLElement[]): void {
  for (const element of fixed) {
    if (!element.hasChildNodes() || placings.has(element) || isDialog(element)) continue;
    if (isPastEnd(element)) stowable.add(element);
    else if (isShowing(element) && !stowable.has(element)) furniture.add(element);
  }
}

/** How high the frame must be for what lies over it. */
export function roomForOverlays(fixed: HTMLElement[], frameHeight: number): number {
  let room = Array.from(document.body.querySelectorAll(`${DIALOG},.fixed.inset-0`)).some(isOverlay) ? SCREEN_PX : 0;
  for (const element of fixed) {
    if (isCover(element, frameHeight) && isSeen(element)) room = Math.max(room, SCREEN_PX);
    if (furniture.has(element) || isStowed(element)) continue;
    const height = contentHeight(element, frameHeight);
    if (height) room = Math.max(room, height + 2 * MARGIN);
  }
  return room;
}

export function placeOverlays(fixed: HTMLElement[], sight: Band | undefined, frameHeight: number): void {
  if (!sight) return;
  const hasCover = fixed.some((element) => isCover(element, frameHeight) && !furniture.has(element));
  for (const element of fixed) {
    if (furniture.has(element) || !element.hasChildNodes()) continue;
    // With no backdrop beside it, a column as high as the frame is a sidebar if it stands where lines start.
    if (spans(element, frameHeight) && !hasCover && !isDialog(element) && !isAtLineEnd(element)) continue;
    const placing = placings.get(element) ?? { band: sight, children: 0 };
    placings.set(element, placing);
    const hasGrown = sizeOf(sight) > sizeOf(placing.band) + 1 || element.childElementCount > placing.children;
    if (hasGrown || !open.has(element)) placing.band = sight;
    placing.children = element.childElementCount;

    const keyframe = isStowed(element) ? undefined : intoBand(element, placing.band, frameHeight);
    if (placing.keyframe === (placing.keyframe = JSON.stringify(keyframe))) continue;
    placing.animation?.cancel();
    placing.animation = keyframe && element.animate([keyframe, keyframe], { fill: "both" });
  }
  open = new Set(fixed.filter((element) => isShowing(element) && !isStowed(element)));
}

function intoBand(element: HTMLElement, sight: Band, frameHeight: number): Keyframe | undefined {
  const isSpanning = spans(element, frameHeight);
  const content = contentHeight(element, frameHeight);
  const size = Math.min(Math.max(sizeOf(sight), content ? content + 2 * MARGIN : SCREEN_PX / 2), frameHeight);
  if (size > frameHeight - 2) return undefined;
  const above = Math.min(sight.top, frameHeight - size);
  const below = frameHeight - above - size;

  // Its background still covers the frame, under borders that keep its content within the band.
  if (isSpanning) {
    const [borderTop, borderBottom] = [above, below].map((width) => `${Math.round(width)}px solid transparent`);
    return { boxSizing: "border-box", borderTop, borderBottom };
  }
  // Offsets take no account of transforms, so neither an entrance nor an earlier placing changes them.
  const { offsetTop: top, offsetHeight: height } = element;
  const bottom = frameHeight - top - height;
  const isCentred = Math.abs(top - bottom) < 3 || Math.abs(top - frameHeight / 2) < 2;
  // A wide gap is a share of the frame's height.
  const excess = (gap: number) => (gap > size / 4 ? gap * (1 - size / frameHeight) : 0);
  const by = isCentred ? (above - below) / 2 : top < bottom ? above - excess(top) : excess(bottom) - below;
  return { translate: `0 ${Math.round(by)}px`, composite: "add" };
}

/** The height of an element or, where that says nothing of its own, of what it holds. */
function contentHeight(element: HTMLElement, frameHeight: number): number {
  if (element.offsetHeight && !spans(element, frameHeight)) return element.hasChildNodes() ? element.offsetHeight : 0;
  const heights = Array.from(element.children, (child) => (child as HTMLElement).offsetHeight ?? 0);
  const { paddingTop, paddingBottom } = getComputedStyle(element);
  const inner = element.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  // A child that fills it has no height of its own either.
  return Math.max(0, ...heights.filter((height) => height < inner - 2 * MARGIN || height > element.clientHeight + 1));
}

function spans(element: HTMLElement, frameHeight: number): boolean {
  if (Math.abs(element.offsetTop) > 1 || Math.abs(element.offsetHeight - frameHeight) > 1) short.add(element);
  return !short.has(element);
}

function isCover(element: HTMLElement, frameHeight: number): boolean {
  return spans(element, frameHeight) && element.offsetWidth >= document.documentElement.clientWidth - 1;
}

function isAtLineEnd(element: HTMLElement): boolean {
  const isAtRight = 2 * element.offsetLeft + element.offsetWidth > document.documentElement.clientWidth;
  return isAtRight === (getComputedStyle(element).direction === "ltr");
}

/** A popover has a dialog's role, but hangs from a button. */
function isOverlay(element: Element): boolean {
  return isDrawn(element) && !element.hasAttribute("data-align");
}

function sizeOf({ top, bottom }: Band): number {
  return bottom - top;
}
