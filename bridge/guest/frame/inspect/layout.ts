// Where elements are. Anything may move one, from a scroll to an animation, so it looks once in each frame.
import type { GuestMethods } from "../../../protocol/messages.js";
import { beforePaint, later, resolve } from "../core.js";
import { rectOf } from "./describe.js";

const MAX_WAIT_MS = 1000;
/** A frame that is out of sight is not painted. */
const SLOWEST_MS = 100;

export const layout: GuestMethods["layout"] = async ({ targets, last }) => {
  const until = performance.now() + MAX_WAIT_MS;
  for (;;) {
    const rects = targets.map((target) => resolve(target)?.node).map((node) => (node ? rectOf(node) : null));
    if (JSON.stringify(rects) !== JSON.stringify(last) || performance.now() > until) return rects;
    await new Promise<unknown>((go) => (beforePaint(go), later(() => go(0), SLOWEST_MS)));
  }
};
