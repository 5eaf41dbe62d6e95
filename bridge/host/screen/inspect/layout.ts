// From boxes in the frame to boxes in the host page's viewport.
import type { ElementDescriptor, Rect } from "../../../protocol/inspect.js";
import { ignore, notify } from "../../tasks.js";
import { extend } from "../link/extend.js";
import { fields } from "../link/validate.js";
import { sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import { readContent, readEach, readRect } from "../select/validate.js";

/** However fast a frame answers, it is asked no more often than a screen is painted. */
const PACE_MS = 10;

/** It follows the frame's border and padding, and a transform that scales it. */
function placer(iframe: HTMLIFrameElement): (rect: Rect) => Rect {
  const { left, top, width, height } = iframe.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(iframe);
  // An offset size is rounded.
  const scale = (shown: number, own: number) => (Math.abs(shown - own) < 1 ? 1 : shown / own);
  const [across, down] = [scale(width, iframe.offsetWidth), scale(height, iframe.offsetHeight)];
  const [x, y] = [iframe.clientLeft + (parseFloat(paddingLeft) || 0), iframe.clientTop + (parseFloat(paddingTop) || 0)];
  return (rect) => ({
    x: left + (x + rect.x) * across,
    y: top + (y + rect.y) * down,
    width: rect.width * across,
    height: rect.height * down,
  });
}

/** A function that rebuilds the guest's descriptors, for where the frame is now. */
export function descriptorReader({ connection }: Parts): (value: unknown) => ElementDescriptor {
  const place = placer(connection.iframe);
  return (value) => ({ ...readContent(value), rect: place(readRect(fields(value).rect)) });
}

export async function watchLayout(
  parts: Parts,
  targets: string[],
  listener: (rects: (Rect | null)[]) => void,
  signal: AbortSignal,
): Promise<void> {
  let last: (Rect | null)[] | undefined;
  let told = "";
  const tell = () => {
    const place = placer(parts.connection.iframe);
    const rects = last?.map((rect) => rect && place(rect));
    if (signal.aborted || !rects || told === JSON.stringify(rects)) return;
    told = JSON.stringify(rects);
    void notify(listener, rects);
  };
  // The host's page may move the frame in any way.
  const eachFrame = () => signal.aborted || (tell(), requestAnimationFrame(eachFrame));
  eachFrame();
  while (!signal.aborted) {
    const answer = await extend(parts.connection).send("layout", { targets, last }).catch(ignore);
    last = readEach(answer, targets.length, readRect);
    tell();
    await sleep(answer ? PACE_MS : 25 * PACE_MS);
  }
}
