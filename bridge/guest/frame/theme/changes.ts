// Tells of the elements whose colours may have changed, before they are painted.
import { adopt, adopted, beforePaint, later, onInk } from "../core.js";

/** After a look that takes longer than `QUICK_MS`, the next waits this many times as long, to spare a busy screen. */
const REST_RATIO = 10;
const QUICK_MS = 2;

/** Returns the switch. Each use of it drops the changes so far. */
export function watchChanges(look: (changed: Set<Element>) => void): (isOn: boolean) => void {
  let changed = new Set<Element>();
  let isWatching = false;
  let isDue = false;

  const run = () => {
    const [batch, started] = [changed, performance.now()];
    changed = new Set();
    if (batch.size) look(batch);
    const cost = performance.now() - started;
    const resume = () => (changed.size ? beforePaint(run) : (isDue = false));
    if (cost > QUICK_MS) later(resume, cost * REST_RATIO);
    else resume();
  };
  const note = (node: unknown) => {
    const element = node instanceof Text ? node.parentElement : node;
    if (!isWatching || !(element instanceof Element) || adopted.has(element)) return;
    changed.add(element instanceof HTMLStyleElement ? document.body : element);
    if (!isDue) beforePaint(run);
    isDue = true;
  };
  const observer = adopt(
    new MutationObserver((records) => {
      for (const { type, target, addedNodes } of records) {
        if (type === "childList") addedNodes.forEach(note);
        else note(target);
      }
    }),
  );
  addEventListener("transitionend", (event) => /color|fill/.test(event.propertyName) && note(event.target), true);
  addEventListener("resize", () => note(document.body));
  onInk.add(note);

  return (isOn) => {
    isWatching = isOn;
    changed.clear();
    observer.disconnect();
    const attributeFilter = ["class", "style", "fill", "hidden", "open", "data-state"];
    if (isOn) observer.observe(document, { subtree: true, childList: true, attributeFilter });
  };
}
