// Text on a canvas, such as a chart's labels, which no style tells of.
import { wrap } from "../ownership/caller.js";

const MAX_INKS = 8;
const SAMPLE_SIZE = 16;

const inks = new WeakMap<HTMLCanvasElement, Set<string>>();

/** Hear when a canvas has had text drawn in a new colour. */
export const onInk = new Set<(canvas: HTMLCanvasElement) => void>();

export function watchCanvasText(): void {
  wrap(
    CanvasRenderingContext2D.prototype,
    "fillText",
    (fillText) =>
      function (this: CanvasRenderingContext2D, ...args: Parameters<typeof fillText>) {
        fillText.apply(this, args);
        const { canvas, fillStyle } = this;
        const used = inks.get(canvas) ?? new Set();
        if (typeof fillStyle !== "string" || used.has(fillStyle) || used.size >= MAX_INKS) return;
        inks.set(canvas, used.add(fillStyle));
        for (const listener of onInk) listener(canvas);
      },
  );
}

/** The colours of a canvas's text, if the page shows through behind it. */
export function inksOnPage(canvas: HTMLCanvasElement): string[] {
  const used = inks.get(canvas);
  if (!used) return [];
  try {
    // A copy is read, since reading a canvas can make the browser draw it more slowly from then on.
    const copy = new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext("2d")!;
    copy.drawImage(canvas, 0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
    const alphas = copy.getImageData(0, 0, SAMPLE_SIZE, SAMPLE_SIZE).data.filter((_, index) => index % 4 === 3);
    return alphas.filter((alpha) => alpha < 128).length > alphas.length / 4 ? [...used] : [];
  } catch {
    // The canvas has no size, or is tainted.
    return [];
  }
}
