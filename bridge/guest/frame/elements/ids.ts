// The text of an id: `viv:div[0]/button[1]`, an authored `cart`, or `viv:@cart/span[0]` below one.
import { safeTag } from "../../../protocol/names.js";
import type { Place } from "../../../protocol/renderer.js";

export const ID_ATTRIBUTE = "data-viv-id";

export interface Parent {
  id: string;
  /** How many children of each tag it has ever had. A number is never given twice. */
  counts?: Map<string, number>;
}

/** One element's identity. */
export interface Entry extends Parent {
  ref: string;
  /** A new node with the same key is the same element. */
  key: string;
  /** The id that its author asked for, which a repeat does not get. */
  authored: string | undefined;
  /** Where its JSX is. A node that no JSX made has none. */
  place: Place | undefined;
  node: Element | undefined;
  /** While it is vacant: the number of the last revision that showed it. */
  epoch: number;
}

/** An authored id can pass from one element to another, so its counts are kept by name. */
export const anchorCounts = new Map<string, Map<string, number>>();

/** The attribute's value, if it is short, has no room for a sentence and cannot pass for one of ours. */
export function authoredId(written: string | null): string | undefined {
  return written && /^(?!viv:)[\w.:-]{1,64}$/.test(written) ? written : undefined;
}

/** An element with an authored id uses up a number too, so that numbers count all siblings. */
export function mintId(parent: Parent, node: Element, authored: string | undefined): string {
  const isAnchor = !!authoredId(parent.id);
  if (isAnchor && !anchorCounts.has(parent.id)) anchorCounts.set(parent.id, new Map());
  const counts = anchorCounts.get(parent.id) ?? (parent.counts ??= new Map());
  const tag = safeTag(node.localName);
  const number = counts.get(tag) ?? 0;
  counts.set(tag, number + 1);
  return authored ?? `${isAnchor ? `viv:@${parent.id}/` : parent.id ? `${parent.id}/` : "viv:"}${tag}[${number}]`;
}
