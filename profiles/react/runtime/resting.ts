// An edit renders only the components that it has changed, or whose props it has. Each of the source's components
// reads the revision from a context, so React would render them all. For the edit's render, that read is hidden in
// those that run the same code as before, and they are then passed over as if they were in `memo`.
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { callOf, hasSameCode, RevisionContext } from "./components.js";
import { keepHooks } from "./hooks/succession.js";
import { type Fiber, hideRead, nextPropsOf, propsOf, readsOf, setProps, watchBeginnings } from "./internals.js";
import { isSameJsx, walkFibers } from "./places.js";
import { editionOf, stamps } from "./stamps.js";

/** Call it before the edit's render, and what it returns as soon as that is committed or given up. */
export function letRest(top: Fiber, revision: RevisionView): (isShown: boolean) => void {
  const resting = new Set<Fiber>();
  const endings: ((isShown: boolean) => void)[] = [];

  walkFibers(top, (fiber) => {
    const reads = readsOf(fiber, RevisionContext);
    if (!reads.length || !reads.every((read) => hasSameCode(callOf(read), revision))) return;
    resting.add(fiber);
    for (const read of reads) {
      const show = hideRead(read);
      endings.push((isShown) => {
        show(isShown ? revision : undefined);
        // It is as if the component had drawn the same for this revision. Its next render is then no edit's.
        if (isShown) callOf(read)!.scope.edition = editionOf(revision);
      });
    }
    endings.push((isShown) => isShown && keepHooks(fiber, revision));
  });

  watchBeginnings((current, next) => {
    const [before, after] = [propsOf(current), nextPropsOf(next)];
    if (before === after || !resting.has(current) || !areSame(before, after)) return;
    setProps(current, after);
    endings.push((isShown) => isShown || setProps(current, before));
  });
  return (isShown) => {
    watchBeginnings(undefined);
    for (const end of endings.splice(0).reverse()) end(isShown);
  };
}

/** Whether two sets of props have the same values, and come from the same JSX. */
function areSame(before: Record<string, unknown>, after: Record<string, unknown>): boolean {
  const [names, others] = [Object.keys(before), Object.keys(after)];
  return (
    names.length === others.length &&
    names.every((name, at) => name === others[at] && Object.is(before[name], after[name])) &&
    isSameJsx(stamps.get(before), stamps.get(after))
  );
}
