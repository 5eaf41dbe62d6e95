// Which part of the frame the person can see. Only an intersection observer knows, since the host page is out of reach.
import { adopt } from "../state.js";

const Observer = IntersectionObserver;
let cover: HTMLElement | undefined;

/** In the coordinates of the frame's viewport, and empty while the frame is out of sight. */
export function measureSight(): Promise<DOMRectReadOnly> {
  if (!cover?.isConnected) {
    cover = adopt(document.createElement("viv-sight"));
    cover.style.cssText = "all:initial;position:fixed;inset:0;visibility:hidden";
    document.documentElement.append(cover);
  }
  return new Promise((resolve) => {
    new Observer(([entry], observer) => {
      observer.disconnect();
      resolve(entry!.intersectionRect);
    }).observe(cover!);
  });
}
