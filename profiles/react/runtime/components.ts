// React remounts a component whose function has changed, and every revision has new functions. So each of the
// source's components is a stable function that calls the current one.
import { createContext, use } from "react";
import type { FileView, RevisionView } from "../../../bridge/protocol/renderer.js";
import { isAsync, useAnswer } from "./awaited.js";
import { type ComponentClass, isComponentClass, keepClass } from "./classes.js";
import { renderWithHooks } from "./hooks/succession.js";
import { brandOf, defaultOf, innerOf, isRendering, lastRead, renderingFiber, setDefault, typeOf } from "./internals.js";
import { enterScope, rendering, type Scope } from "./stamps.js";

/** The revision that a tree is rendered for. A render that fails never commits it, so the old screen keeps the old code. */
export const RevisionContext = createContext<RevisionView | undefined>(undefined);

/** A revision's stable components and contexts, by `file#Name`. Those that no code refers to any more are let go. */
export type Kept = Map<string, { kind: unknown; signature: string | undefined; stable: WeakRef<object> }>;

/** A class has the number of each member's hash. In the linked form's version 1, a function has a hash of its hooks. */
type Details = Record<string, number> | string | undefined;

type Callable = (...args: unknown[]) => unknown;

interface Family {
  name: string;
  declaration: string;
  versions: Version[];
}

interface Version {
  revision: RevisionView;
  code: Callable;
}

/** One call of a component in a render, be it React's or the source's own. */
interface Call {
  family: Family;
  code: Callable;
  scope: Scope;
}

const families = new WeakMap<object, Family>();
/** By the read of the revision that it made. */
const calls = new WeakMap<object, Call>();

export const callOf = (read: object) => calls.get(read);

/** Whether `revision` would make the call to the same code. */
export function hasSameCode(call: Call | undefined, revision: RevisionView): boolean {
  return !!call && versionFor(call.family, revision).code === call.code;
}

/** The name in the source, if `type` is one of its function components. */
export function nameOfKept(type: unknown): string | undefined {
  return families.get(type as object)?.name;
}

/** The same as `file#Name`. */
export function declarationOfKept(type: unknown): string | undefined {
  return families.get(type as object)?.declaration;
}

/** What a revision starts with, since it does not run the declarations that are as they were. */
export function inherit(base: Kept | undefined): Kept {
  return new Map(Array.from(base ?? []).filter(([, { stable }]) => stable.deref()));
}

/** `$viv.keep` for one file. */
export function keeper(revision: RevisionView, file: FileView, kept: Kept, base: Kept | undefined) {
  return (value: unknown, name: string, details: Details): unknown => {
    const fullName = `${file.name}#${name}`;
    const earlierName = Object.hasOwn(revision.renamed, fullName) ? revision.renamed[fullName]! : fullName;

    const stabilize = (current: unknown, layer: string): unknown => {
      if (Object(current) !== current || current === revision.absent || families.has(current as object)) return current;
      const exotic = current as Record<string, unknown>;
      const inner = innerOf(exotic);
      const kind = isComponentClass(current) ? "class" : brandOf(exotic);
      const signature = typeof details === "string" ? details : undefined;
      const earlier = base?.get(earlierName + layer);
      const hasOtherHooks = signature && earlier?.signature && signature !== earlier.signature;
      const old = earlier?.kind === kind && !hasOtherHooks ? earlier?.stable.deref() : undefined;
      let stable: object;
      if (inner) {
        const component = stabilize(exotic[inner], `${layer}<`);
        stable = old && (old as typeof exotic)[inner] === component ? old : { ...exotic, [inner]: component };
      } else if (brandOf(exotic) === "context") {
        stable = old ? takeDefault(old, exotic, revision) : exotic;
      } else if (isComponentClass(current)) {
        const members = Object.entries(typeof details === "object" ? details : {});
        const hashes = new Map(members.map(([member, number]) => [member, file.hashes[number]]));
        stable = keepClass(current, old as ComponentClass | undefined, { declaration: fullName, hashes }, revision);
      } else if (typeof current === "function" && !isClass(current)) {
        const names = { name: name === "default" ? current.name : name, declaration: fullName };
        stable = addVersion(old, names, { revision, code: current as Callable });
      } else return current;
      kept.set(fullName + layer, { kind, signature, stable: new WeakRef(stable) });
      return stable;
    };
    return stabilize(value, "");
  };
}

function isClass(value: object): boolean {
  return Object.getOwnPropertyDescriptor(value, "prototype")?.writable === false;
}

function takeDefault(context: object, from: object, revision: RevisionView): object {
  const [before, after] = [defaultOf(context), defaultOf(from)];
  setDefault(context, after);
  if (!Object.is(before, after)) revision.reachesAll = true;
  revision.defer(() => {
    if (!revision.wasShown && defaultOf(context) === after) setDefault(context, before);
  });
  return context;
}

function addVersion(old: object | undefined, names: Omit<Family, "versions">, version: Version): object {
  const family = families.get(old!);
  // Two components cannot both take over the same one.
  const isFree = family && !family.versions.some(({ revision }) => revision === version.revision);
  const stable = isFree ? old! : createStable({ ...names, versions: [] });
  const own = families.get(stable)!;
  if (isFree) {
    // The new code is about to assign its own static members, as in `Tabs.List = List`.
    const members = { defaultProps: undefined, ...stable, prototype: (stable as Callable).prototype as unknown };
    version.revision.defer(() => version.revision.wasShown || Object.assign(stable, members));
    Reflect.deleteProperty(stable, "defaultProps");
  }
  Object.assign(own, names);
  const shown = own.versions.findLast(({ revision }) => revision.wasShown);
  own.versions = [...own.versions.filter((each) => each === shown || each.revision.phase !== "closed"), version];
  return Object.defineProperty(stable, "name", { value: names.name });
}

/** A version lasts until an edit changes the component. */
function versionFor({ versions }: Family, wanted: RevisionView | undefined): Version {
  const fits = ({ revision: { id, phase, wasShown } }: Version) =>
    (wasShown || phase !== "closed") && (!wanted || wanted.phase === "closed" || id <= wanted.id);
  return versions.findLast(fits) ?? versions[0]!;
}

function createStable(family: Family): object {
  function Stable(this: unknown, ...args: unknown[]): unknown {
    const revision = isRendering() ? use(RevisionContext) : undefined;
    const { code } = versionFor(family, revision);
    if (!revision || new.target) return code.apply(this, args);

    const outer = rendering.scope;
    const scope = enterScope(family.name, args[0]);
    // An async component runs again for each revision.
    if (!isAsync(code)) calls.set(lastRead(), { family, code, scope });
    try {
      // React 19 ignores a function's defaultProps, and models still write them.
      const { defaultProps } = Stable as { defaultProps?: object };
      if (defaultProps) args[0] = withDefaults(args[0] as object, defaultProps);
      const draw = () => code.apply(this, args);
      if (!outer && isAsync(code)) return useAnswer(code, args[0], revision, draw);
      const fiber = renderingFiber();
      const type = fiber && (typeOf(fiber) as { render?: unknown });
      // The source may also call it as a function, and then its hooks are the caller's.
      const isComponent = !outer && (type === Stable || type?.render === Stable);
      const drawn = isComponent ? renderWithHooks(fiber!, code, revision, draw) : draw();
      // The last good screen of a stream is better than a blank one.
      const isRoot = (args[0] as { api?: unknown } | undefined)?.api === revision.lineage.api;
      if (revision.partial && isRoot && !drawn) throw new Error("There is nothing to draw yet.");
      return drawn;
    } finally {
      rendering.scope = outer;
    }
  }
  families.set(Stable, family);
  return Stable;
}

function withDefaults(props: object, defaults: object): object {
  const given = Object.entries(props ?? {}).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(given) };
}
