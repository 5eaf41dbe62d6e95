// `height: "auto"`: measures the content, and what floats over it, whenever either may have changed.
import type { Kernel } from "../../../protocol/guest.js";
import { frame } from "../core.js";
import { define } from "../standins/tools.js";
import { isDrawn, noteFurniture, placeOverlays, roomForOverlays } from "./overlays.js";
import { isAnchored, roomForPopup, shieldPopups } from "./popups.js";
import { root, SCREEN_PX, watchRules } from "./rules.js";
import { type Band, watchSight } from "./sight.js";

/** How many times in a row the height may follow from nothing but its own last change, and how soon after it. */
const ECHOES = 3;
const ECHO_MS = 1000;

/** Sends the content's height whenever it changes. */
export function watchHeight(kernel: Kernel, send: (px: number) => void): void {
  const { body, documentElement } = document;
  const readRules = watchRules(kernel);
  const isEcho = watchEchoes();
  let mayBeFixed = readRules();
  let sight: Band | undefined;
  let sent = 0;
  let timer = 0;
  /** It only grows while popups are open, or one that has just found room would lose it again. */
  let popupRoom = 0;

  const findFixed = () => {
    const all = Array.from(body.querySelectorAll<HTMLElement>(mayBeFixed)).filter(isFixedToFrame);
    return { popups: all.filter(isAnchored), overlays: all.filter((element) => !isAnchored(element)) };
  };
  const place = () => placeOverlays(findFixed().overlays, sight, documentElement.clientHeight);

  const measure = (isCommit?: boolean) => {
    timer = 0;
    mayBeFixed = readRules();
    const { popups, overlays } = findFixed();
    const frameHeight = documentElement.clientHeight;
    if (isCommit) noteFurniture(overlays);
    placeOverlays(overlays, sight, frameHeight);
    popupRoom = popups.length && Math.max(popupRoom, ...popups.map((popup) => roomForPopup(popup, frameHeight)));

    const flow = documentElement.getBoundingClientRect().height;
    const isOutOfFlow =
      !body.clientHeight && Array.from(body.querySelectorAll(`${root()}>:not(:empty),canvas`)).some(isDrawn);
    const needs = [flow, body.scrollHeight, popupRoom, roomForOverlays(overlays, frameHeight)];
    const height = Math.ceil(Math.max(...needs, isOutOfFlow ? SCREEN_PX : 0));
    if (height !== sent && !isEcho(height - sent)) send((sent = height));
  };
  const schedule = () => (timer ||= self.setTimeout(() => measure(), 16));

  // Resize observers are silent in a frame that is off screen, and mutation observers miss reflows.
  new ResizeObserver(schedule).observe(body);
  new MutationObserver((records) => {
    // A source's CSS must count before its first effect measures anything.
    if (records.some(({ target }) => target === document.head)) mayBeFixed = readRules();
    schedule();
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of ["resize", "toggle", "transitionend", "animationend"]) addEventListener(type, schedule, true);
  // A browser scrolls the host's page to what takes the focus, unless that is in sight by then.
  frame.placeOverlays = () => {
    mayBeFixed = readRules();
    place();
  };
  watchSight(kernel, (band) => {
    sight = band;
    place();
  });
  shieldPopups(() => findFixed().popups.length > 0);

  const real = Object.getOwnPropertyDescriptor(self, "innerHeight")!;
  kernel.use({
    prepare(_, mentions) {
      // Libraries place their menus by the real figure, so it is replaced only for a source that reads it.
      if (mentions.has("innerHeight")) define(self, "innerHeight", SCREEN_PX);
      else Object.defineProperty(self, "innerHeight", real);
    },
    committed: () => measure(true),
  });
}

function isFixedToFrame(element: HTMLElement): boolean {
  return (
    element instanceof HTMLElement &&
    getComputedStyle(element).position === "fixed" &&
    isDrawn(element) &&
    !isHeld(element)
  );
}

/** A transform makes an element the viewport of what is fixed inside it. */
function isHeld(element: Element): boolean {
  if (element.matches(":modal,:popover-open")) return false;
  for (let above = element.parentElement; above; above = above.parentElement) {
    const { transform, translate, filter, backdropFilter = "none" } = getComputedStyle(above);
    if ([transform, translate, filter, backdropFilter].some((value) => value !== "none")) return true;
  }
  return false;
}

/** Script can still size content by the frame. Then the same content grows, by the same step, after each resize. */
function watchEchoes(): (step: number) => boolean {
  let resizedAt = 0;
  let last = "";
  let echoes = 0;
  addEventListener("resize", () => (resizedAt = performance.now()), true);
  return (step) => {
    const { body } = document;
    const change = [step, body.getElementsByTagName("*").length, body.textContent!.length].join();
    echoes = last === (last = change) && performance.now() - resizedAt < ECHO_MS ? echoes + 1 : 0;
    return echoes >= ECHOES;
  };
}
