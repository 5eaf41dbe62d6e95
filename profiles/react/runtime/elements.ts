// The JSX runtime of generated code. Its elements are React's own, just as they were written, with a stamp beside each.
import { Fragment, type ReactElement } from "react";
import type { FileView, RevisionView } from "../../../bridge/protocol/renderer.js";
import { stableOf } from "./classes.js";
import { edit } from "./hooks/edit.js";
import { brandOf } from "./internals.js";
import { jsxRuntime, React } from "./react.js";
import { seams } from "./seams.js";
import { editionOf, rendering, stamps } from "./stamps.js";

type Props = Record<string, unknown>;
type Jsx = (type: unknown, props: Props, key?: unknown) => ReactElement<Props>;

export const plainJsx = jsxRuntime.jsx as Jsx;

function isTag(type: unknown): boolean {
  if (typeof type !== "object")
    return typeof type === "string" || typeof type === "function" || typeof type === "symbol";
  return (brandOf(type) ?? "element") !== "element";
}

/** React forgets which element had a tag that it cannot render. Under a component of its own, the stamp is found. */
function standInFor(type: unknown): () => ReactElement {
  return () => plainJsx(type, {});
}

/** Makes an element of the source's. `site` is its site's key. */
export type Create = (type: unknown, props: Props, key: unknown, site: number | undefined) => unknown;

export function creator(revision: RevisionView): Create {
  const { partial, absent } = revision;
  const own = editionOf(revision);
  // Code that an edit has kept draws for the revision at work, and places that one's elements.
  const edition = () => {
    const { lineage, phase } = revision;
    if (phase === "loading" || (phase === "live" && !edit.pending)) return own;
    return editionOf(edit.pending?.lineage === lineage ? edit.pending : lineage.current);
  };
  return (type, props, key, site) => {
    if (partial) {
      if (type === absent || !type) return null;
      for (const name in props) if (props[name] === absent) delete props[name];
    }
    const element = plainJsx(isTag(type) ? (seams.tags.get(type) ?? stableOf(type)) : standInFor(type), props, key);
    if (site !== undefined) stamps.set(element.props, { site, edition: edition(), scope: rendering.scope });
    return element;
  };
}

/** The JSX runtime of one file, whose code gives the numbers of its own sites. A fragment's is -1. */
export function jsxHelpers(create: Create, { siteKeys }: FileView): object {
  const jsx = (type: unknown, props: Props, key: unknown, site: number) =>
    create(type, props, key, site < 0 ? undefined : siteKeys[site]);
  return { Fragment, jsx, jsxs: jsx };
}

/** A clone comes from the same JSX as its original, whether the source or a library made it. */
export function stampClones(): void {
  const { cloneElement } = React;
  Object.assign(React, {
    cloneElement(...args: Parameters<typeof cloneElement<object>>) {
      const clone = cloneElement(...args);
      const stamp = stamps.get(args[0].props);
      if (stamp) stamps.set(clone.props, stamp);
      return clone;
    },
  });
}
