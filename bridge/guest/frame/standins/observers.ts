// In a frame of another origin, an intersection observer with no root ignores its margin. So one that has a margin
// is given the frame's document as its root. All others are left as they are, and watch the host page's viewport.
import { frame, later } from "../state.js";
import { pixels } from "./scrolling.js";
import { measureSight } from "./sight.js";
import { define } from "./tools.js";

/** Nothing tells a frame that the host page has scrolled, so it has to look. */
const LOOK_EVERY_MS = 100;
/** The least that the host's viewport is taken to be, where the frame fills only a part of it. */
const SCREEN_PX = 600;
const FAR_AWAY = { top: -1e6, height: 0 };

const Native = IntersectionObserver;

/** Under `height: "auto"`: the host's viewport in the frame's coordinates, and the observers that follow it. */
let viewport: typeof FAR_AWAY | undefined;
const followers = new Set<Follower>();
let isLooking = false;

export function installObservers(): void {
  class IntersectionObserver extends Native {
    readonly #isRootless: boolean;
    readonly #follower: Follower | undefined;

    constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
      const needsRoot = !options?.root && /[1-9]/.test(options?.rootMargin ?? "");
      super(callback, needsRoot ? { ...options, root: document } : options);
      this.#isRootless = !options?.root;
      if (needsRoot && frame.setup.autoHeight) this.#follower = new Follower(this, callback);
    }

    override get root() {
      return this.#isRootless ? null : super.root;
    }

    override observe(target: Element): void {
      if (this.#follower && target instanceof Element) this.#follower.add(target);
      else super.observe(target);
    }

    override unobserve(target: Element): void {
      this.#follower?.remove([target]);
      super.unobserve(target);
    }

    override disconnect(): void {
      this.#follower?.remove();
      super.disconnect();
    }
  }
  define(self, "IntersectionObserver", IntersectionObserver);
  addEventListener("resize", () => followers.forEach((follower) => follower.aim()));
}

/**
 * A frame as high as its content holds all of it at once, and a feed would load for ever. So there the margin goes
 * around what the person can see. An observer's margin is fixed, so each move takes a new one.
 */
class Follower {
  readonly #owner: IntersectionObserver;
  readonly #callback: IntersectionObserverCallback;
  /** For each target, what the callback last heard of it. */
  readonly #targets = new Map<Element, string>();
  #observer: IntersectionObserver | undefined;

  constructor(owner: IntersectionObserver, callback: IntersectionObserverCallback) {
    this.#owner = owner;
    this.#callback = callback;
  }

  add(target: Element): void {
    if (!this.#targets.has(target)) this.#targets.set(target, "");
    followers.add(this);
    if (this.#observer) this.#observer.observe(target);
    else this.aim();
    if (!isLooking) void look();
  }

  remove(targets: Iterable<Element> = this.#targets.keys()): void {
    for (const target of targets) if (this.#targets.delete(target)) this.#observer?.unobserve(target);
    if (this.#targets.size) return;
    followers.delete(this);
    this.#observer = undefined;
  }

  aim(): void {
    if (!viewport) return;
    const { top, height } = viewport;
    const [above, right, below, left] = this.#owner.rootMargin.split(" ") as [string, string, string, string];
    const frameHeight = document.documentElement.clientHeight;
    const beneath = frameHeight - top - height;
    const rootMargin = `${pixels(above, height) - top}px ${right} ${pixels(below, height) - beneath}px ${left}`;
    const options = { root: document, rootMargin, threshold: [...this.#owner.thresholds] };
    this.#observer?.disconnect();
    this.#observer = new Native((entries, observer) => {
      if (observer !== this.#observer) return;
      // The margin below was worked out for a frame of that height.
      if (document.documentElement.clientHeight === frameHeight) this.#tell(entries);
      else this.aim();
    }, options);
    for (const target of this.#targets.keys()) this.#observer.observe(target);
  }

  /** A new observer reports every target, and the callback must hear only of those that crossed a threshold. */
  #tell(entries: IntersectionObserverEntry[]): void {
    const news = entries.filter(({ target, isIntersecting, intersectionRatio }) => {
      const state = `${isIntersecting} ${this.#owner.thresholds.findIndex((each) => each > intersectionRatio)}`;
      const before = this.#targets.get(target);
      return before !== undefined && before !== state && this.#targets.set(target, state);
    });
    if (news.length) this.#callback.call(this.#owner, news, this.#owner);
  }
}

async function look(): Promise<void> {
  isLooking = true;
  while (followers.size) {
    const now = viewportAround(await measureSight());
    const hasMoved = now.top !== viewport?.top || now.height !== viewport.height;
    viewport = now;
    if (hasMoved) for (const follower of followers) follower.aim();
    await new Promise<void>((resolve) => later(resolve, LOOK_EVERY_MS));
  }
  viewport = undefined;
  isLooking = false;
}

/** Where the frame's edge is in sight, the viewport goes on beyond it. */
function viewportAround({ top, bottom, height }: DOMRectReadOnly): typeof FAR_AWAY {
  if (!height) return FAR_AWAY;
  const missing = Math.max(SCREEN_PX - height, 0);
  if (bottom > document.documentElement.clientHeight - 1) return { top, height: height + missing };
  return top < 1 ? { top: top - missing, height: height + missing } : { top, height };
}
