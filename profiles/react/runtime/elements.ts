// The JSX runtime of generated code: React's own, with a stamp on each element and a key for each static child.
import { Fragment, type ReactElement } from "react";
import type { FileView, RevisionView } from "../../../bridge/protocol/renderer.js";
import { brandOf } from "./internals.js";
import { jsxRuntime, React } from "./react.js";
import type { Slots } from "./slots.js";
import { rendering, stamps } from "./stamps.js";

type Props = Record<string, unknown>;
type Jsx = (type: unknown, props: Props, key?: unknown) => ReactElement<Props>;

export const plainJsx = jsxRuntime.jsx as Jsx;

/**
 * A component must see its children as they were written, keys and all. So their slots' keys wait here until the
 * children reach an element that React itself expands.
 */
const waiting = new WeakMap<object, string | string[]>();

function isExpandedByReact(type: unknown): boolean {
  return typeof type === "string" || typeof type === "symbol" || brandOf(type) === "context";
}

function isTag(type: unknown): boolean {
  if (typeof type !== "object")
    return typeof type === "string" || typeof type === "function" || typeof type === "symbol";
  return (brandOf(type) ?? "element") !== "element";
}

/** React forgets which element had a tag that it cannot render. Under a component of its own, the stamp is found. */
function standInFor(type: unknown): () => ReactElement {
  return () => plainJsx(type, {});
}

/** Makes an element of the source's. `site` is its site's key, and `keys` are those of its children's slots. */
export type Create = (
  type: unknown,
  props: Props,
  key: unknown,
  site: number | undefined,
  keys: string | string[] | undefined,
) => unknown;

export function creator({ partial, absent }: RevisionView): Create {
  return (type, props, key, site, keys) => {
    if (partial) {
      if (type === absent || !type) return null;
      for (const name in props) if (props[name] === absent) delete props[name];
    }
    const { children } = props;
    if (typeof children === "object" && children) {
      if (isExpandedByReact(type)) props.children = keys ? arrange(children, keys) : arrangeWaiting(children);
      else if (keys && !waiting.has(children)) waiting.set(children, keys);
    }
    const element = plainJsx(isTag(type) ? type : standInFor(type), props, key);
    if (site !== undefined) stamps.set(element.props, { site, scope: rendering.scope });
    return element;
  };
}

/** The JSX runtime of one file, whose code gives the numbers of its own sites and groups. */
export function jsxHelpers(create: Create, file: FileView, slots: Slots): object {
  const { siteKeys } = file;
  const { groups } = slots.get(file)!;
  return {
    Fragment,
    jsx: (type: unknown, props: Props, key: unknown, site: number, group: number) =>
      create(type, props, key, site < 0 ? undefined : siteKeys[site], groups[group]?.keys[0]),
    jsxs: (type: unknown, props: Props, key: unknown, site: number, group: number) =>
      create(type, props, key, site < 0 ? undefined : siteKeys[site], groups[group]?.keys),
  };
}

/** One key is for a lone child, and a list of them for several. */
function arrange(children: object, keys: string | string[]): unknown {
  if (typeof keys === "string") return inSlot(children, keys);
  const list = children as unknown[];
  return list.length === keys.length ? keys.map((key, at) => inSlot(list[at], key)) : list;
}

/** Gives a component's children their keys, if that is what `value` is. */
export function arrangeWaiting(value: unknown): unknown {
  const keys = waiting.get(value as object);
  if (!keys) return value;
  return typeof keys === "string" ? withKey(value, keys) : arrange(value as object, keys);
}

/** Children that were handed down have keys of their own, one or many, so a fragment holds their slot. */
function inSlot(child: unknown, key: string): unknown {
  if (typeof child !== "object" || !child) return child;
  return waiting.has(child) ? plainJsx(Fragment, { children: arrangeWaiting(child) }, key) : withKey(child, key);
}

function withKey(child: unknown, key: string): unknown {
  if (Array.isArray(child)) return plainJsx(Fragment, { children: child }, key);
  // An element or a portal.
  const node = child as { key?: string | null };
  return brandOf(node) && node.key === null ? { ...node, key } : child;
}

/** Libraries pass children on, and clone elements, through React's own functions. */
export function patchReact(): void {
  const { createElement, cloneElement } = React as unknown as Record<
    string,
    (...args: unknown[]) => ReactElement<Props>
  >;
  const finish = (element: ReactElement<Props>) => {
    const { type, props } = element;
    const { children } = props;
    if (typeof children !== "object" || !children || !isExpandedByReact(type)) return element;
    if (waiting.has(children))
      return { ...element, props: withStamp(props, { ...props, children: arrangeWaiting(children) }) };
    if (!Array.isArray(children) || !children.some((child) => waiting.has(child))) return element;
    // Among a library's own children, they keep their position.
    const arranged = children.map((child) => (waiting.has(child) ? [arrangeWaiting(child)].flat() : child));
    return { ...element, props: withStamp(props, { ...props, children: arranged }) };
  };
  const jsx: Jsx = (type, props, key) => finish(plainJsx(type, props, key));
  Object.assign(jsxRuntime, { jsx, jsxs: jsx });
  Object.assign(React, {
    createElement: (...args: unknown[]) => finish(createElement!(...args)),
    cloneElement(original: ReactElement<Props>, ...rest: unknown[]) {
      const clone = cloneElement!(original, ...rest);
      withStamp(original.props, clone.props);
      return finish(clone);
    },
  });
}

function withStamp(from: object, to: Props): Props {
  const stamp = stamps.get(from);
  if (stamp) stamps.set(to, stamp);
  return to;
}
