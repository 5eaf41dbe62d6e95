import type { Kernel } from "../../../protocol/guest.js";

/** For `height: "auto"`: sends the content's height whenever it changes. */
export function watchHeight(kernel: Kernel, send: (px: number) => void): void {
  const measure = () => send(Math.ceil(document.documentElement.getBoundingClientRect().height));
  kernel.use({ committed: measure });
}
