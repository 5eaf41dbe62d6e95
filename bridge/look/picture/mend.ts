// What a copy of an element lacks, since it is in no attribute and no style: its state, its scroll and its layer.
import { parentOf } from "../../guest/frame/core.js";
import type { Rect } from "../../protocol/inspect.js";

export const CLEAR = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

interface Shot {
  /** The part of the page that is drawn. */
  view: Rect;
  isWhole: boolean;
  canvases: Map<Element, string>;
}

export function mend(original: Element, copy: HTMLElement, shot: Shot): void {
  copyState(original, copy, shot);
  const style = getComputedStyle(original);
  const set = (styles: Record<string, string>) =>
    Object.entries(styles).forEach((it) => copy.style?.setProperty(...it, "important"));
  // An animation would start again, from where nothing may be seen.
  set({ animation: "none", transition: "none" });
  const [root, parent] = [document.documentElement, parentOf(original)];
  if (original === root) {
    const { x, y } = shot.view;
    const [width, height] = [`${root.clientWidth}px`, `${root.clientHeight}px`];
    return set({
      display: style.display.replace("block", "flow-root"),
      position: "relative",
      left: `${-x}px`,
      top: `${-y}px`,
      width,
      height,
      overflow: "visible",
    });
  }
  // Chromium may give 0 for the size of an automatic margin.
  for (const side of ["margin-left", "margin-right"])
    if (`${original.computedStyleMap?.().get(side)}` === "auto") set({ [side]: "auto" });
  if (style.backfaceVisibility === "hidden" && isTurnedAway(original)) set({ opacity: "0" });
  if (original.matches(":placeholder-shown"))
    set({ "-webkit-text-fill-color": getComputedStyle(original, "::placeholder").color });
  // The body's overflow is the window's.
  if (original === document.body && getComputedStyle(root).overflow === "visible") set({ overflow: "visible" });
  else if (/auto|scroll/.test(style.overflow) && !original.matches("textarea,select")) set({ overflow: "hidden" });

  let [x, y] =
    parent && parent !== root && style.position !== "fixed" ? [-parent.scrollLeft, -parent.scrollTop] : [0, 0];
  if (style.position === "sticky") {
    const stuck = shot.isWhole ? { x: 0, y: 0 } : stuckBy(original as HTMLElement);
    [x, y] = [x + stuck.x, y + stuck.y];
    set({ position: "relative", inset: "auto" });
  }
  if (x || y) set({ transform: `translate(${x}px,${y}px) ${style.transform.replace("none", "")}` });

  if (original.matches(":modal,[popover]")) {
    const { left, top } = original.getBoundingClientRect();
    const backdrop = `0 0 0 100vmax ${getComputedStyle(original, "::backdrop").backgroundColor}`;
    const shadows = style.boxShadow === "none" ? backdrop : `${style.boxShadow},${backdrop}`;
    const place = {
      position: "fixed",
      inset: `${top}px auto auto ${left}px`,
      margin: "0",
      transform: "none",
      translate: "none",
    };
    set({ ...place, display: style.display, "z-index": "2147483647", "box-shadow": shadows });
  }
}

function copyState(original: Element, copy: HTMLElement, { canvases }: Shot): void {
  if (original instanceof HTMLInputElement) {
    copy.toggleAttribute("checked", original.checked);
    if (original.type === "password") copy.setAttribute("value", "*".repeat(original.value.length));
  } else if (original instanceof HTMLOptionElement) copy.toggleAttribute("selected", original.selected);
  else if (original instanceof HTMLTextAreaElement) copy.textContent = original.value;
  else if (copy instanceof HTMLImageElement) {
    const isLost = original instanceof HTMLImageElement && !original.naturalWidth;
    if (isLost || canvases.has(original)) copy.src = canvases.get(original) ?? CLEAR;
  }
}

/** An image is flat, and would show the back of a card. */
function isTurnedAway(node: Element): boolean {
  let matrix = new DOMMatrix(getComputedStyle(node).transform);
  for (
    let above = parentOf(node);
    above && getComputedStyle(above).transformStyle === "preserve-3d";
    above = parentOf(above)
  )
    matrix = new DOMMatrix(getComputedStyle(above).transform).multiply(matrix);
  return matrix.m33 < 0;
}

/** How far a sticky element is from its place in the flow. */
function stuckBy(node: HTMLElement): { x: number; y: number } {
  const [now, written] = [node.getBoundingClientRect(), node.getAttribute("style")];
  node.style.setProperty("position", "static", "important");
  const { x, y } = node.getBoundingClientRect();
  if (written === null) node.removeAttribute("style");
  else node.style.cssText = written;
  return { x: now.x - x, y: now.y - y };
}
