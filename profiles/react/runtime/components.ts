// React remounts a component whose function has changed, and every revision has new functions. So each of the
// source's components is a stable function that calls the current one, for as long as its hooks stay the same.
import { createContext, use } from "react";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { type ComponentClass, isComponentClass, keepClass } from "./classes.js";
import { brandOf, defaultOf, innerOf, isRendering, setDefault } from "./internals.js";
import { enterScope, rendering } from "./stamps.js";

/** The revision that a tree is rendered for. A render that fails never commits it, so the old screen keeps the old code. */
export const RevisionContext = createContext<RevisionView | undefined>(undefined);

/** A revision's stable components and contexts, by `file#Name`. */
export type Kept = Map<string, { signature: string; stable: object }>;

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

const families = new WeakMap<object, Family>();

/** The name in the source, if `type` is one of its function components. */
export function nameOfKept(type: unknown): string | undefined {
  return families.get(type as object)?.name;
}

/** The same as `file#Name`. */
export function declarationOfKept(type: unknown): string | undefined {
  return families.get(type as object)?.declaration;
}

/** `$viv.keep` for one file. */
export function keeper(revision: RevisionView, filename: string, kept: Kept, base: Kept | undefined) {
  return (value: unknown, name: string, signature: string): unknown => {
    const fullName = `${filename}#${name}`;
    const earlierName = Object.hasOwn(revision.renamed, fullName) ? revision.renamed[fullName]! : fullName;

    const stabilize = (current: unknown, layer: string): unknown => {
      if (Object(current) !== current || current === revision.absent || families.has(current as object)) return current;
      const exotic = current as Record<string, unknown>;
      const inner = innerOf(exotic);
      const kind = isComponentClass(current) ? "class" : `${brandOf(exotic)} ${signature}`;
      const earlier = base?.get(earlierName + layer);
      const old = earlier?.signature === kind ? earlier.stable : undefined;
      let stable: object;
      if (inner) {
        const component = stabilize(exotic[inner], `${layer}<`);
        stable = old && (old as typeof exotic)[inner] === component ? old : { ...exotic, [inner]: component };
      } else if (brandOf(exotic) === "context") {
        stable = old ? takeDefault(old, exotic, revision) : exotic;
      } else if (isComponentClass(current)) {
        stable = keepClass(current, old as ComponentClass | undefined, revision);
      } else if (typeof current === "function" && !isClass(current)) {
        const names = { name: name === "default" ? current.name : name, declaration: fullName };
        stable = addVersion(old, names, { revision, code: current as Callable });
      } else return current;
      kept.set(fullName + layer, { signature: kind, stable });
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
  own.versions = [...own.versions.filter(({ revision }) => revision.phase !== "closed"), version];
  return Object.defineProperty(stable, "name", { value: names.name });
}

function createStable(family: Family): object {
  function Stable(this: unknown, ...args: unknown[]): unknown {
    const revision = isRendering() ? use(RevisionContext) : undefined;
    const { versions } = family;
    const { code } =
      versions.find((version) => version.revision === revision) ??
      versions.findLast((version) => version.revision.phase !== "closed") ??
      versions[0]!;
    if (!revision || new.target) return code.apply(this, args);

    const outer = rendering.scope;
    enterScope(family.name, args[0]);
    try {
      // React 19 ignores a function's defaultProps, and models still write them.
      const { defaultProps } = Stable as { defaultProps?: object };
      if (defaultProps) args[0] = withDefaults(args[0] as object, defaultProps);
      const drawn = code.apply(this, args);
      // The last good screen of a stream is better than a blank one.
      const isRoot = (args[0] as { api?: unknown } | undefined)?.api === revision.api;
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
