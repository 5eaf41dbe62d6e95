// Which of an element's children before an edit is which after it.
import { isValidElement } from "react";
import { type Edition, editionIn, type Stamp, stamps } from "./stamps.js";

export interface Child {
  type: unknown;
  props: unknown;
  stamp: Stamp | undefined;
  ownKey: string | null;
  /** What React would match it by: the indices of the arrays around it, and its key or else its index. */
  position: string;
}

/** So many values are read from a child to tell it from its look-alikes. */
const MAX_TRAITS = 64;

/** For each new child that goes on, the old one that it was. Undefined if React would pair them the same way. */
export function pair<Old extends Child, New extends Child>(olds: Old[], news: New[], edition: Edition | undefined) {
  const partners = new Map<New, Old>();
  const taken = new Set<Old>();
  const join = (child: New, old: Old | undefined) => {
    if (old && old.type === child.type && !taken.has(old) && !partners.has(child)) {
      taken.add(old);
      partners.set(child, old);
    }
  };
  const left = (someOlds: Old[], someNews: New[]) =>
    [someOlds.filter((old) => !taken.has(old)), someNews.filter((child) => !partners.has(child))] as const;

  // The same JSX, with the same key. One site makes several siblings when a function that holds it is called twice.
  const types = new Map<unknown, number>();
  const nameOf = ({ type, stamp, ownKey }: Child) => {
    if (!types.has(type)) types.set(type, types.size);
    return `${types.get(type)} ${stamp && (edition?.guesses.get(stamp.site) ?? stamp.site)} ${ownKey}`;
  };
  const oldsByName = groupBy(olds, nameOf);
  for (const [name, namesakes] of groupBy(news, nameOf)) {
    const candidates = oldsByName.get(name) ?? [];
    if (candidates.length && candidates.length + namesakes.length > 2) {
      const owners = soleOwners(candidates);
      for (const [trait, child] of soleOwners(namesakes)) if (child) join(child, owners.get(trait));
    }
    const [free, unpaired] = left(candidates, namesakes);
    unpaired.forEach((child, at) => join(child, free[at]));
  }

  // The rest is as React has it, as when a condition takes its other branch. But where the edit was followed for
  // some siblings, one that it took out does not hand its state to one that it put in.
  const isFollowed = Array.from(partners.keys()).some(({ stamp }) => stamp);
  const byPosition = new Map(olds.map((old) => [old.position, old]));
  let isAsReact = true;
  for (const child of news) {
    const there = byPosition.get(child.position);
    const old = there?.type === child.type ? there : undefined;
    if (old && !(isFollowed && isReplaced(old, child))) join(child, old);
    isAsReact &&= partners.get(child) === old;
  }
  return isAsReact ? undefined : partners;
}

/** The indices of a longest rising subsequence: the most children that can stay where they are in the document. */
export function longestRise(values: number[]): Set<number> {
  /** For each length, where the rise of that length with the lowest end ends. */
  const ends: number[] = [];
  const previous = values.map((value, at) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[ends[middle]!]! < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = at;
    return ends[low - 1];
  });
  const rise = new Set<number>();
  for (let at = ends.at(-1); at !== undefined; at = previous[at]) rise.add(at);
  return rise;
}

function isReplaced({ stamp: old }: Child, { stamp, ownKey }: Child): boolean {
  return ownKey === null && !!old && !!stamp && !editionIn(old)!.has(stamp.site) && !editionIn(stamp)!.has(old.site);
}

function groupBy<T>(items: T[], nameOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const name = nameOf(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}

/** For each trait, the child that has it, or undefined if several do. */
function soleOwners<T extends Child>(children: T[]): Map<string, T | undefined> {
  const owners = new Map<string, T | undefined>();
  for (const child of children) {
    for (const trait of traitsOf(child.props)) owners.set(trait, owners.has(trait) ? undefined : child);
  }
  return owners;
}

/** The strings and sites in some props and the elements that they hold, outermost first. */
function traitsOf(props: unknown): Set<string> {
  const traits = new Set<string>();
  const queue: [name: string, value: unknown][] = [];
  const add = (name: string, value: unknown) => queue.length < MAX_TRAITS && queue.push([name, value]);
  const addProps = (own: object) => Object.entries(own).forEach(([name, value]) => add(name, value));
  if (Array.isArray(props) || isValidElement(props) || Object(props) !== props) add("children", props);
  else addProps(props as object);
  for (const [name, value] of queue) {
    if (typeof value === "string" || typeof value === "number") traits.add(`${name}=${value}`);
    else if (Array.isArray(value)) value.every((each) => add(name, each));
    else if (isValidElement<object>(value)) {
      traits.add(`${stamps.get(value.props)?.site}`);
      addProps(value.props);
    }
  }
  return traits;
}
