// Whether there is more to be seen of a screen, if one waits.
import { adopt, adopted, isLoadingLibraries, later } from "../core.js";

export async function isStill(ms: number): Promise<boolean> {
  let hasChanged = false;
  const isOwn = (node: Node | null): boolean => !!node && (adopted.has(node) || isOwn(node.parentNode));
  const observer = adopt(
    new MutationObserver((records) => (hasChanged ||= records.some(({ target }) => !isOwn(target)))),
  );
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  await new Promise<void>((resolve) => later(resolve, ms));
  observer.disconnect();
  const willEnd = ({ playState, effect, timeline }: Animation) =>
    playState === "running" && timeline === document.timeline && effect?.getComputedTiming().endTime !== Infinity;
  const isLoading = Array.from(document.images).some((image) => !image.complete && image.loading !== "lazy");
  return (
    !hasChanged &&
    !isLoading &&
    !isLoadingLibraries() &&
    document.fonts.status !== "loading" &&
    !document.getAnimations().some(willEnd)
  );
}
