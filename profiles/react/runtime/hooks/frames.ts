// One render's hook calls as a tree: a frame for each call in the source, under that of the hook which made it.
// After an edit each frame is paired with the one that it goes on from, and can say what has changed since.
import { areAlike } from "./alike.js";
import type { PropChanges, Props } from "./props.js";
import { type HookSite, isMoved, type Owner, pairSites } from "./sites.js";

export interface Frame {
  /** The component's own frame has none. */
  site: HookSite | undefined;
  parent: Frame | undefined;
  children: Frame[];
  /** The positions, among all of the component's, of React's own hooks that it called. */
  calls: number[];
}

/** What a frame has to do with the render before the edit. It is kept apart, so that frames hold on to no earlier ones. */
interface Succession {
  old: Frame | undefined;
  pairs?: Map<Owner, Map<HookSite, HookSite>>;
  /** Whether a state in it, which had been set, has started again. */
  hasRestarted?: boolean;
  /** The earlier and the present value of each context that it read and the edit changed. */
  contexts?: [unknown, unknown][];
}

/** The component before the edit. */
export interface Earlier {
  top: Frame;
  props: [before: Props, after: Props];
  changes: PropChanges;
}

const createFrame = (site?: HookSite, parent?: Frame): Frame => ({ site, parent, children: [], calls: [] });
const withAllBelow = (frame: Frame): Frame[] => [frame, ...frame.children.flatMap(withAllBelow)];

export class Frames {
  readonly top = createFrame();
  /** The frame of the latest call. */
  current = this.top;
  readonly #earlier: Earlier | undefined;
  readonly #successions = new Map<Frame, Succession>();
  readonly #taken = new Set<Frame>();
  /** The earlier frames that nothing goes on from where they were. */
  readonly #strays: Frame[] = [];

  constructor(earlier: Earlier | undefined) {
    this.#earlier = earlier;
    this.#successions.set(this.top, { old: earlier?.top });
  }

  /** The frame that the current one goes on from. */
  get old(): Frame | undefined {
    return this.#successions.get(this.current)?.old;
  }

  /** Nothing says when a call returns. But a function's next call ends its last one, with all that is under it. */
  enter(site: HookSite): void {
    let parent = this.current;
    for (let open = parent; open.parent; open = open.parent) if (open.site!.owner === site.owner) parent = open.parent;
    this.current = createFrame(site, parent);
    parent.children.push(this.current);
    if (this.#earlier) this.#successions.set(this.current, { old: this.#takeOver(site, parent) });
  }

  /** Whether the edit has changed the current call's arguments at these positions, or else any of them. */
  hasChanged(positions?: number[]): boolean {
    return this.#hasChanged(this.current, positions);
  }

  /** Whether the current call's arguments take something from a prop with such a name. */
  readsProp(pattern: RegExp): boolean {
    const reads = this.current.site?.inputs.flatMap(({ parameters }) => parameters);
    return !!reads?.some(([, member = ""]) => pattern.test(member));
  }

  noteRestart(): void {
    for (const succession of this.#open()) succession.hasRestarted = true;
  }

  noteContext(before: unknown, after: unknown): void {
    for (const succession of this.#open()) (succession.contexts ??= []).push([before, after]);
  }

  *#open(): Iterable<Succession> {
    for (let frame = this.current; frame.parent; frame = frame.parent) yield this.#successions.get(frame)!;
  }

  #takeOver(site: HookSite, parent: Frame): Frame | undefined {
    const above = this.#successions.get(parent)!;
    const siblings = above.old?.children ?? [];
    let pairs = (above.pairs ??= new Map()).get(site.owner);
    if (!pairs) {
      pairs = pairSites(Array.from(new Set(siblings.map((frame) => frame.site!))), site.owner.sites);
      above.pairs.set(site.owner, pairs);
      const paired = new Set(pairs.values());
      this.#strays.push(...siblings.filter((frame) => !paired.has(frame.site!)).flatMap(withAllBelow));
    }
    const earlier = pairs.get(site);
    const old = earlier
      ? siblings.find((frame) => frame.site === earlier && !this.#taken.has(frame))
      : this.#strays.find((frame) => isMoved(frame.site!, site) && !this.#taken.has(frame));
    if (old) this.#taken.add(old);
    return old;
  }

  #hasChanged(frame: Frame, positions: number[] | undefined): boolean {
    const [was, now] = [this.#successions.get(frame)?.old?.site?.inputs, frame.site?.inputs];
    if (!was || !now) return true;
    return (positions ?? Array.from((now.length > was.length ? now : was).keys())).some((position) => {
      const [old, input] = [was[position], now[position]];
      if (!old || !input) return old !== input;
      if (!input.hash || input.hash !== old.hash) return true;
      return (
        input.parameters.some(([at, member]) => this.#hasNewParameter(frame.parent!, at, member)) ||
        input.results.some(([number, member]) => this.#hasNewResult(frame.parent!, number, member))
      );
    });
  }

  #hasNewParameter(caller: Frame, at: number, member: string | undefined): boolean {
    if (caller.site) return this.#hasChanged(caller, at < 0 ? undefined : [at]);
    const { changes, props } = this.#earlier!;
    return at <= 0 && changes.has(...props, member);
  }

  #hasNewResult(caller: Frame, number: number, member: string | undefined): boolean {
    const frame = caller.children.findLast(({ site }) => site!.number === number);
    const { hasRestarted, contexts = [] } = this.#successions.get(frame!) ?? {};
    const isNew = ([before, after]: unknown[]) =>
      !member || !(member in Object(after)) || !areAlike(Object(before)[member], Object(after)[member]);
    return !!hasRestarted || contexts.some(isNew);
  }
}
