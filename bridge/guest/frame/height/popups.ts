// Menus, lists and tips that a library hangs from a button. They fit themselves to the frame, so the frame makes room.
import { SCREEN_PX } from "./rules.js";

/** A library keeps about this far from the viewport's edges. */
const MARGIN = 16;

/** Whether a script has set the place of this fixed element, as it does for a popup, a context menu or a drag. */
export function isAnchored({ style }: HTMLElement): boolean {
  const isAtOrigin = style.top === "0px" && style.left === "0px";
  return isAtOrigin ? style.transform.includes("translate") : style.left.endsWith("px") && style.top.endsWith("px");
}

/** How high the frame must be for all of the popup to show. */
export function roomForPopup(popup: HTMLElement, frameHeight: number): number {
  const { top, bottom, height } = popup.getBoundingClientRect();
  // A library keeps it above the frame until it has a place.
  if (bottom <= 0 && height) return 0;
  if (top > MARGIN && bottom < frameHeight - MARGIN) return bottom + MARGIN;
  const parts = [popup, ...popup.querySelectorAll("*")];
  // A box of one pixel holds text for screen readers. One that is merely flat is a list that found no room.
  const scrollers = parts.filter(
    (part) => part.scrollHeight > part.clientHeight + 1 && (part.clientHeight > 1 || part.clientWidth > 1),
  );
  const hidden = Math.max(0, ...scrollers.map((part) => part.scrollHeight - part.clientHeight));
  if (!hidden && top >= 0) return bottom;
  // One that has flipped for want of room goes back below its button.
  const id = CSS.escape((popup.querySelector(":scope>*>[role=listbox][id]") ?? popup.firstElementChild)?.id ?? "");
  const anchor = id && document.querySelector(`[aria-controls="${id}"],[aria-describedby="${id}"]`);
  const start = Math.max(top, anchor ? anchor.getBoundingClientRect().bottom : 0);
  return start + Math.min(height + hidden, SCREEN_PX) + MARGIN;
}

/** Some popups close on any `resize`. A change of height alone is the frame's doing, so only their placing hears of it. */
export function shieldPopups(isAnyOpen: () => boolean): void {
  let width = innerWidth;
  const onResize = (event: Event) => {
    const isOurs = width === (width = innerWidth) && event.isTrusted;
    if (!isOurs || !isAnyOpen()) return;
    event.stopImmediatePropagation();
    visualViewport?.dispatchEvent(new Event("resize"));
  };
  addEventListener("resize", onResize, true);
}
