// React matches children that have no key by position, so an edit that inserts one would remount the rest. Keys of
// ours would show in everything that code does with its children. So React gets the elements as they were written,
// and is overruled only where what is mounted and what it is given come from different texts.
import { Fragment, isValidElement, type ReactPortal } from "react";
import {
  arrangeChildren,
  brandOf,
  containerOf,
  type Fiber,
  firstChildOf,
  indexOf,
  isGroup,
  keyOf,
  kindOf,
  matchedTypeOf,
  nextOf,
  nextPropsOf,
  propsOf,
  type Seat,
  type Seating,
} from "./internals.js";
import { type Child, longestRise, pair } from "./pairs.js";
import { type Edition, editionIn, stamps } from "./stamps.js";

type Props = Record<string, unknown>;

interface Mounted extends Child {
  fiber: Fiber;
}

interface Written extends Child {
  key: string | null;
  /** Its index in each of the arrays around it, outermost first. */
  indices: number[];
}

/** `Children.map` puts a position in the key, as in `.1:0`, `.1:$id` and `own/.2`. */
const POSITION = /(^|\/)\.(\$|[\da-z]{1,2}(:[\da-z]{1,2})*(:\$|$))/g;

/** The fibers whose children a render has put in other positions. */
export const rearranged = new WeakSet<Fiber>();

/** Until the first edit, nothing of this runs. */
export function followEdits(): void {
  arrangeChildren(arrange);
}

/** The part of a key that its author wrote, and that says which item this is. */
export function ownKey(key: string | null): string | null {
  const rest = key?.replace(POSITION, "$1") || null;
  // Children that are mapped twice have one such key inside another, with its colons escaped.
  return rest && rest !== key ? ownKey(rest.replaceAll("=2", ":")) : rest;
}

function arrange(current: Fiber, next: Fiber, children: unknown): Seating | undefined {
  const [from, to] = [editionIn(stamps.get(propsOf(current))), editionIn(stamps.get(nextPropsOf(next)))];
  const [before, after] = [newestMounted(current), newestIn(children)];
  if (!areDifferent(from, to) && !areDifferent(before, after)) return undefined;

  const [mounted, texts, written]: [Mounted[], Fiber[], Written[]] = [[], [], []];
  listMounted(current, "", mounted, texts);
  if (!listWritten(children, [], written)) return undefined;
  const partners = pair(mounted, written, newer(newer(from, to), newer(before, after)));
  if (!partners) return undefined;

  rearranged.add(next);
  const order = new Map(mounted.map((child, at) => [child, at]));
  const staying = written.filter((child) => partners.has(child));
  const unmoved = longestRise(staying.map((child) => order.get(partners.get(child)!)!));
  const seats: Seat[] = [];
  staying.forEach((child, at) => {
    const { fiber } = partners.get(child)!;
    const { key, indices } = child;
    seatsAt(seats, indices.slice(0, -1)).push({ index: indices.at(-1)!, fiber, key, isMoved: !unmoved.has(at) });
  });
  const seated = new Set(partners.values());
  // A text has no state, so it is written anew.
  return { seats, leaving: [...mounted.filter((child) => !seated.has(child)).map(({ fiber }) => fiber), ...texts] };
}

/** Children come in order, so an array's seat is the last one if it has been made. */
function seatsAt(top: Seat[], indices: number[]): Seat[] {
  return indices.reduce((seats, index) => {
    if (seats.at(-1)?.index !== index) seats.push({ index, seats: [] });
    return (seats.at(-1) as { seats: Seat[] }).seats;
  }, top);
}

// Both sides are listed without the arrays and fragments around them. React has a fiber for such a group only when
// it has siblings, so that fiber comes and goes with edits that leave its members alone.

function listMounted(parent: Fiber, path: string, into: Mounted[], texts: Fiber[]): void {
  for (let fiber = firstChildOf(parent); fiber; fiber = nextOf(fiber)) {
    if (kindOf(fiber) === "text") texts.push(fiber);
    else if (isGroup(fiber)) listMounted(fiber, `${path}${indexOf(fiber)}/`, into, texts);
    else into.push({ ...describe(matchedTypeOf(fiber), propsOf(fiber), keyOf(fiber), path, indexOf(fiber)), fiber });
  }
}

/** False if there is a child that only React can read, such as a promise or an iterator. */
function listWritten(children: unknown, above: number[], into: Written[]): boolean {
  const level = isPlainFragment(children) ? children.props.children : children;
  const path = above.map((index) => `${index}/`).join("");
  return (Array.isArray(level) ? level : [level]).every((child: unknown, index) => {
    if (typeof child !== "object" || !child) return true;
    const indices = [...above, index];
    if (Array.isArray(child)) return listWritten(child, indices, into);
    if (isPlainFragment(child)) return listWritten(child.props.children, indices, into);
    const isElement = isValidElement<Props>(child);
    if (!isElement && brandOf(child) !== "portal") return false;
    // The fiber of a portal or a fragment has its children in place of props.
    const [type, props] = !isElement
      ? [containerOf(child), (child as ReactPortal).children]
      : [child.type, child.type === Fragment ? child.props.children : child.props];
    const { key } = child as ReactPortal;
    return into.push({ ...describe(type, props, key, path, index), key, indices });
  });
}

function describe(type: unknown, props: unknown, key: string | null, path: string, index: number): Child {
  const position = key === null ? path + index : `${path}$${key}`;
  return { type, props, stamp: stamps.get(props as object), ownKey: ownKey(key), position };
}

function isPlainFragment(child: unknown): child is { props: Props } {
  return isValidElement<Props>(child) && child.type === Fragment && child.key === null && !child.props.ref;
}

function newestMounted(parent: Fiber): Edition | undefined {
  let newest: Edition | undefined;
  for (let fiber = firstChildOf(parent); fiber; fiber = nextOf(fiber)) {
    const props = propsOf(fiber);
    newest = newer(newest, kindOf(fiber) === "wrapper" ? newestIn(props) : newestInProps(props));
  }
  return newest;
}

/** It looks through what a library has put around the source's elements. */
function newestIn(children: unknown): Edition | undefined {
  if (typeof children !== "object" || !children) return undefined;
  if (isValidElement<Props>(children)) return newestInProps(children.props);
  if (!Array.isArray(children)) return newestIn((children as ReactPortal).children);
  let newest: Edition | undefined;
  for (const child of children) newest = newer(newest, newestIn(child));
  return newest;
}

function newestInProps(props: Props | null): Edition | undefined {
  return editionIn(stamps.get(props!)) ?? newestIn(props?.children);
}

function newer(a: Edition | undefined, b: Edition | undefined): Edition | undefined {
  return a && b && a.id < b.id ? b : (a ?? b);
}

function areDifferent(a: Edition | undefined, b: Edition | undefined): boolean {
  return !!a && !!b && a !== b;
}
