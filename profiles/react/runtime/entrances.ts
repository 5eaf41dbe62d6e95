// The end of a stream mounts its components anew, and a library would then play its entrance a second time. So what
// the draft has already shown is told to start where it ends. The frame does the same for CSS animations.
import type { Kernel } from "../../../bridge/protocol/guest.js";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import type { Create } from "./elements.js";

type Props = Record<string, unknown>;
type Target = { transition?: { repeat?: number } } | undefined;

const MOTION = Symbol.for("motionComponentSymbol");
/** A chart mounts once it has been measured, and a first effect may render again before that. */
const MOUNTING_MS = 500;

/** The last prefix that was opened, and the one before it, which is on the screen if the last one failed. */
let drafts: RevisionView[] = [];
let mounting: RevisionView | undefined;

export function watchStreamEnds(kernel: Kernel): void {
  kernel.use({
    committed() {
      const revision = mounting;
      if (revision) setTimeout(() => mounting === revision && (mounting = undefined), MOUNTING_MS);
    },
  });
}

/** If a revision ends a stream, its elements skip the entrances that have been played. */
export function skipEntrances(create: Create, revision: RevisionView): Create {
  const draft = drafts.find(({ phase }) => phase === "live");
  drafts = revision.partial ? [...(draft ? [draft] : []), revision] : [];
  mounting = revision.partial ? undefined : draft && revision;
  if (!mounting) return create;
  const drawn = new Set(draft!.files.flatMap(({ siteKeys }) => siteKeys));
  return (type, props, key, site) => {
    if (mounting === revision && drawn.has(site!)) Object.assign(props, atTheEnd(type, props));
    return create(type, props, key, site);
  };
}

/** The props that make one of Motion's elements, or a series of Recharts', appear as it will stay. */
function atTheEnd(type: unknown, props: Props): Props | undefined {
  const { defaultProps = {}, [MOTION]: isMotion } = Object(type) as { defaultProps?: Props; [MOTION]?: unknown };
  if ("animationBegin" in defaultProps) return { animationBegin: 0, animationDuration: 1 };
  if (!isMotion) return undefined;
  const targets = [props, props.animate, ...Object.values(props.variants ?? {})] as Target[];
  if (targets.some((target) => target?.transition?.repeat)) return undefined;
  return props.whileInView ? { initial: props.whileInView } : props.animate ? { initial: false } : undefined;
}
