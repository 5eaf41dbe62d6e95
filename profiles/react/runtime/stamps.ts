// Which JSX made a React element. It is kept beside the element's props, so that it never shows in them.
import type { RevisionView } from "../../../bridge/protocol/renderer.js";

/** One render of one of the source's components. */
export interface Scope {
  name: string;
  /** The sites that use this component, its user's, and so on. */
  owners: number[];
  up: Scope | undefined;
  /** That of the last edit which has left this render as it was. */
  edition?: Edition;
}

/** The text of the revision for which an element was made. */
export interface Edition {
  /** A later one has a higher number. */
  id: number;
  /** `RevisionView.guessedKeys`. */
  guesses: ReadonlyMap<number, number | undefined>;
  has(site: number): boolean;
}

export interface Stamp {
  /** The site's key. */
  site: number;
  edition: Edition;
  /** Where the JSX was evaluated, if that was while a component rendered. */
  scope: Scope | undefined;
}

export const stamps = new WeakMap<object, Stamp>();

export const rendering: { scope?: Scope | undefined } = {};

export function enterScope(name: string, props: unknown): Scope {
  const stamp = stamps.get(props as object);
  const owners = stamp ? [stamp.site, ...(stamp.scope?.owners ?? [])] : [];
  return (rendering.scope = { name, owners, up: stamp?.scope });
}

/** The latest text for which an element stands. */
export function editionIn(stamp: Stamp | undefined): Edition | undefined {
  return stamp?.scope?.edition ?? stamp?.edition;
}

const editions = new WeakMap<RevisionView, Edition>();

export function editionOf(revision: RevisionView): Edition {
  if (!editions.has(revision)) editions.set(revision, createEdition(revision));
  return editions.get(revision)!;
}

/** An element may outlive its revision, so this holds on to nothing of it but numbers. */
function createEdition({ id, guessedKeys, files }: RevisionView): Edition {
  const lists = files.map(({ siteKeys }) => siteKeys);
  let sites: Set<number> | undefined;
  return { id, guesses: guessedKeys, has: (site) => (sites ??= new Set(lists.flat())).has(site) };
}
