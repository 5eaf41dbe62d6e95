// A stream mounts elements anew at its end, and shows the earlier screen again if it fails. Either would start their
// CSS animations over.
import { type Entry, entryOf, listEntries } from "../core.js";

/** Notes the animations now, and returns the function that passes them to whichever nodes hold those ids by then. */
export function holdAnimations(): () => void {
  const shown = new Set(listEntries());
  const held = new Map(running().map(({ name, animation }) => [name, { animation, time: animation.currentTime }]));
  return () => {
    for (const { entry, name, animation } of running()) {
      const earlier = held.get(name);
      if (!shown.has(entry) || earlier?.animation === animation) continue;
      // One that has ended is no longer listed.
      if (earlier) animation.currentTime = earlier.time;
      else if (animation.effect!.getComputedTiming().endTime !== Infinity) animation.finish();
    }
  };
}

function running(): { entry: Entry; name: string; animation: Animation }[] {
  return document.getAnimations().flatMap((animation) => {
    if (!(animation instanceof CSSAnimation)) return [];
    const { target, pseudoElement } = animation.effect as KeyframeEffect;
    const entry = entryOf(target);
    return entry ? { entry, name: `${entry.ref} ${pseudoElement} ${animation.animationName}`, animation } : [];
  });
}
