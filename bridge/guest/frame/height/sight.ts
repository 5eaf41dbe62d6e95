// Finds the part of a tall frame that the person can see, past whatever the host's page scrolls or clips.
import type { Kernel } from "../../../protocol/guest.js";

/** In pixels from the frame's top. */
export interface Band {
  top: number;
  bottom: number;
}

/** An observer speaks only when a share changes, and that of the whole frame does not as it scrolls by. Strips' do. */
const STRIPS = 32;
const STEPS = Array.from({ length: 41 }, (_, step) => step / 40);

/** Calls `see` with the band whenever it changes, or with undefined when none of the frame is in sight. */
export function watchSight(kernel: Kernel, see: (band: Band | undefined) => void): void {
  const column = kernel.adopt(document.createElement("viv-sight"));
  column.style.cssText = "all:initial;position:fixed;inset:0;display:grid;visibility:hidden;pointer-events:none";
  const strips = Array.from({ length: STRIPS }, () => document.createElement("div"));
  column.attachShadow({ mode: "closed" }).append(...strips);
  Node.prototype.appendChild.call(document.documentElement, column);

  const visible = new Map<Element, DOMRectReadOnly>();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRect } of entries) visible.set(target, intersectionRect);
      const parts = Array.from(visible.values()).filter(({ height }) => height > 0);
      const top = Math.min(...parts.map((part) => part.top));
      see(parts.length ? { top, bottom: Math.max(...parts.map((part) => part.bottom)) } : undefined);
    },
    { threshold: STEPS },
  );
  // A new height moves every strip, though their shares may stay.
  new ResizeObserver(() => {
    observer.disconnect();
    for (const strip of strips) observer.observe(strip);
  }).observe(column);
}
