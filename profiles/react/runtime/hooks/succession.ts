// React knows a hook by its position, which an edit may change. So a component's first render notes which call in the
// source made each hook, and its first render after an edit gives each call the hook that it had, wherever that was.
// Every other render is React's own.
import type { DroppedState, RevisionView } from "../../../../bridge/protocol/renderer.js";
import {
  callHook,
  contextOf,
  depsOf,
  type Fiber,
  firstLinkOf,
  type Hook,
  isCalledAgain,
  linksOf,
  linksOfHook,
  nextPropsOf,
  propsOf,
  providerOf,
  reseed,
  retire,
  seedOf,
  stateOf,
  steerHooks,
  twinOf,
  withDeps,
} from "../internals.js";
import { areAlike } from "./alike.js";
import { hasBeenSet, noteDropped, noteKept } from "./dropped.js";
import { type Frame, Frames } from "./frames.js";
import { hasOrigin, PropChanges } from "./props.js";
import type { HookSite } from "./sites.js";

/** A call of one of React's own hooks. */
interface Call {
  name: string;
  /** The call in the source that it was made for. */
  site: HookSite | undefined;
  /** What a ref started with, or what a store first gave. */
  seed?: unknown;
}

/** What a mounted component's hooks are, and the code and the revision that they were last arranged for. */
interface Layout {
  code: unknown;
  revision: number;
  top: Frame;
  calls: Call[];
}

/** One of the hooks from before the edit. */
interface Old extends Call {
  link: Hook;
}

type Ref = { current: unknown };

/** For each hook that starts with a value, the positions of the arguments that make it. */
const SEEDS: Record<string, number[]> = { useState: [0], useReducer: [1, 2], useRef: [0], useActionState: [1] };
const MEMOS = new Set(["useMemo", "useCallback"]);
const EFFECTS = new Set(["useEffect", "useLayoutEffect", "useInsertionEffect", "useImperativeHandle"]);

/** By a fiber's first hook, which a twin shares until it renders. So a render that fails leaves no trace here. */
const layouts = new WeakMap<Hook, Layout>();
/** The first render that is under way, and the last one that React may yet repeat. */
let active: Succession | undefined;
let latest: Succession | undefined;

/** Calls `draw`, which runs `code` as the body of the component that React is rendering. */
export function renderWithHooks<T>(fiber: Fiber, code: unknown, revision: RevisionView, draw: () => T): T {
  const twin = twinOf(fiber);
  let layout = layouts.get((twin && firstLinkOf(twin))!);
  let drawn: T;
  if (layout && layout.code === code && layout.revision === revision.id) drawn = draw();
  else {
    const outer = active;
    if (!latest) queueMicrotask(() => (latest = undefined));
    const succession = (latest = active = new Succession(fiber, layout, revision));
    try {
      drawn = succession.run(draw);
    } finally {
      active = outer;
    }
    layout = { code, revision: revision.id, top: succession.frames.top, calls: succession.calls };
  }
  const first = firstLinkOf(fiber);
  if (first) layouts.set(first, layout);
  return drawn;
}

/** An edit has passed a mounted component over, and its hooks are right for that revision too. */
export function keepHooks(fiber: Fiber, revision: RevisionView): void {
  const layout = layouts.get(firstLinkOf(fiber)!);
  if (layout) layout.revision = revision.id;
}

/** The source is about to make this call. */
export function enterSite(site: HookSite): void {
  active?.frames.enter(site);
}

/** One of React's hooks, as the source calls it. A library's own calls are its own business. */
export function asWritten<Args extends unknown[], Result>(useHook: (...args: Args) => Result) {
  return (...args: Args): Result => {
    if (active) active.isWritten = true;
    return useHook(...args);
  };
}

/** Whether this render is the first after an edit which changed the arguments of the call that is being made. */
export function isCallEdited(): boolean {
  return !!active?.frames.old?.site && active.frames.hasChanged();
}

/** In a first render, the component's refs that started as true or false. The list grows until the render ends. */
export function flagsInRender(): Ref[] {
  return active?.flags ?? [];
}

class Succession {
  readonly frames: Frames;
  readonly calls: Call[] = [];
  readonly flags: Ref[] = [];
  /** Whether the source itself is making the next call. */
  isWritten = false;

  readonly #fiber: Fiber;
  readonly #revision: RevisionView;
  readonly #changes: PropChanges;
  readonly #old: Old[] = [];
  readonly #unclaimed: Set<Old>;
  /** For each call, the hook that it took over, and the form in which React was shown that. */
  readonly #claims: [old?: Old | undefined, shown?: Hook | undefined][] = [];
  /** React calls a component again if it sets its state while rendering. What was decided the first time holds. */
  #firstTry: Succession | undefined;
  /** Whether both renders' code marks its calls. That of the linked form's version 1 does not. */
  #hasSites: boolean;

  constructor(fiber: Fiber, earlier: Layout | undefined, revision: RevisionView) {
    const twin = twinOf(fiber)!;
    this.#fiber = fiber;
    this.#revision = revision;
    const changes = (this.#changes = new PropChanges(revision.id));
    this.frames = new Frames(earlier && { top: earlier.top, props: [propsOf(twin), nextPropsOf(fiber)], changes });
    this.#hasSites = !!earlier?.top.children.length;
    if (latest && latest.#fiber === fiber && firstLinkOf(fiber)) this.#firstTry = latest;

    const links = earlier ? linksOf(twin) : [];
    let at = 0;
    for (const call of earlier?.calls ?? []) {
      if (links[at]) this.#old.push({ ...call, link: links[at]! });
      at += linksOfHook(call.name);
    }
    this.#unclaimed = new Set(this.#old);
  }

  run<T>(draw: () => T): T {
    const steering = { call: this.#call.bind(this), read: this.#read.bind(this) };
    return steerHooks(steering, () => {
      const drawn = draw();
      this.#finish();
      return drawn;
    });
  }

  #call(name: string, args: unknown[]): unknown {
    const { frames, calls, isWritten } = this;
    const position = calls.length;
    this.isWritten = false;
    let old = this.#counterpart(name);
    frames.current.calls.push(position);

    if (isCalledAgain()) {
      const claim = (this.#firstTry && this.#firstTry.#claims[position]) ?? [old, old?.link];
      calls.push(this.#firstTry?.calls[position] ?? { name, site: frames.current.site });
      this.#claim(position, ...claim);
      return this.#noteFlag(calls[position]!, callHook(name, args, claim[1]));
    }

    const call: Call = { name, site: frames.current.site };
    if (name === "useRef" && isWritten) call.seed = args[0];
    calls.push(call);
    if (old && isWritten && name in SEEDS) return this.#noteFlag(call, this.#keepValue(position, old, args));
    let shown = old?.link;
    if (old && isWritten && (MEMOS.has(name) || EFFECTS.has(name))) {
      if (frames.hasChanged()) old = shown = undefined;
      else shown = this.#withSameDeps(old.link, args[1]);
    }
    this.#claim(position, old, shown);
    const result = callHook(name, args, shown);
    if (name === "useSyncExternalStore") this.#followStore(call, old, result);
    const isNew = !shown || !Object.is(result, (stateOf(shown) as unknown[] | null)?.[0]);
    if (this.#old.length && isWritten && MEMOS.has(name) && isNew) this.#changes.renew(result);
    return this.#noteFlag(call, result);
  }

  #counterpart(name: string): Old | undefined {
    const { current, old: frame } = this.frames;
    // With no sites to go by, the hooks have to come in the same order.
    const isInOrder = !this.#hasSites || !current.site;
    const old = this.#old[isInOrder ? this.calls.length : (frame?.calls[current.calls.length] ?? -1)];
    return old?.name === name && this.#unclaimed.has(old) ? old : undefined;
  }

  #claim(position: number, old?: Old, shown?: Hook): void {
    this.#claims[position] = [old, shown];
    if (this.#unclaimed.delete(old!)) noteKept(this.#revision);
  }

  #noteFlag({ seed }: Call, result: unknown): unknown {
    if (typeof seed === "boolean") this.flags.push(result as Ref);
    return result;
  }

  /** A state or a ref keeps what it holds, unless the edit has given it something else to start with. */
  #keepValue(position: number, old: Old, args: unknown[]): unknown {
    const { frames } = this;
    const { name, link } = old;
    const call = this.calls[position]!;
    const keep = () => {
      if (name === "useRef") call.seed = old.seed;
      this.#claim(position, old, link);
      return callHook(name, args, link);
    };
    const startAnew = () => (this.#claim(position), callHook(name, args, undefined));
    // Version 1 remounts a component whose first values are written differently.
    if (!frames.current.site || !frames.hasChanged(frames.current.site.callee === name ? SEEDS[name] : undefined))
      return keep();

    const seed = firstValueOf(name, args);
    if (name === "useRef") {
      const ref = stateOf(link) as Ref;
      if (areAlike(seed ?? null, old.seed ?? null) || Object.is(seed, ref.current)) return keep();
      // The old code's cleanup has yet to find the old value. But a ref to the latest callback is there to be shared.
      if (typeof seed !== "function" || typeof ref.current !== "function") return startAnew();
      const before = ref.current;
      ref.current = seed;
      this.#unlessShown(() => (ref.current = before));
      return keep();
    }
    const isSet = hasBeenSet(link);
    if (areAlike(seed, seedOf(link)?.value) || (isSet && frames.readsProp(/^default[A-Z]/))) return keep();
    if (isSet && !areAlike(seed, stateOf(link))) {
      frames.noteRestart();
      this.#noteDropped(call, "seed");
    }
    if (name === "useActionState") return startAnew();
    // The setter stays the same, for whatever holds it.
    const [, set] = keep() as unknown[];
    this.#unlessShown(reseed(seed));
    this.#changes.renew(seed);
    return [seed, set];
  }

  /** A store whose code has changed is made anew, and gives its first value again. */
  #followStore(call: Call, old: Old | undefined, value: unknown): void {
    const areSame = (a: unknown, b: unknown) => areAlike(a, b, (one) => typeof one === "function");
    call.seed = old ? old.seed : value;
    if (old && !areSame(stateOf(old.link), old.seed) && areSame(value, old.seed)) this.#noteDropped(call, "store");
  }

  /** The edit's render has made some dependencies anew, and the code that makes them is the same. */
  #withSameDeps(link: Hook, deps: unknown): Hook {
    const before = depsOf(link);
    const areTwins = (_: object, now: object) => typeof now === "function" && !this.#changes.isRenewed(now);
    return Array.isArray(deps) && areAlike(before, deps, areTwins) ? withDeps(link, deps) : link;
  }

  #read(context: object, value: unknown): void {
    if (!this.#old.length) return;
    const before = contextOf(twinOf(this.#fiber)!, context);
    const provider = Object.is(before, value) ? undefined : providerOf(this.#fiber, context);
    const twin = provider && twinOf(provider);
    // A library's provider has no edits.
    if (!twin || !hasOrigin(nextPropsOf(provider))) return;
    if (!this.#changes.has(propsOf(twin), nextPropsOf(provider), "value")) return;
    this.frames.noteContext(before, value);
    for (const [name, member] of Object.entries(typeof value === "function" ? { value } : Object(value)))
      if (typeof member === "function" && member !== Object(before)[name]) this.#changes.renew(member);
  }

  #finish(): void {
    this.#firstTry = undefined;
    if (!this.#unclaimed.size) return;
    const isState = ({ name }: Call) => name === "useState" || name === "useReducer";
    // A state that is simply gone is no loss. One that another has replaced may be.
    const hasNewState = this.calls.some((call, at) => isState(call) && !this.#claims[at]![0]);
    for (const old of this.#unclaimed) {
      if (hasNewState && isState(old) && hasBeenSet(old.link)) this.#noteDropped(old, "replaced");
      retire(old.name, old.link);
    }
  }

  #noteDropped({ site }: Call, cause: DroppedState["cause"]): void {
    const declaration = this.frames.top.children[0]?.site!.owner.declaration;
    if (declaration) noteDropped(this.#revision, { declaration, name: site?.names[0], cause });
  }

  #unlessShown(undo: () => void): void {
    const revision = this.#revision;
    if (!revision.wasShown) revision.defer(() => revision.wasShown || undo());
  }
}

export function firstValueOf(name: string, [first, second, third]: unknown[]): unknown {
  if (name === "useState") return typeof first === "function" ? first() : first;
  if (name === "useReducer" && typeof third === "function") return third(second);
  return name === "useRef" ? first : second;
}
