// The frame's share of an anchor: which of the elements that one site makes is meant.
import type { InstanceMark, RowMark } from "../../../protocol/anchor.js";
import type { GuestMethods } from "../../../protocol/messages.js";
import type { Row } from "../../../protocol/renderer.js";
import { type Entry, entryOf, firstChildOf, frame, listEntries, nextOf, parentOf, placeOf, resolve } from "../core.js";
import { textsIn } from "../edit/texts.js";
import { describe } from "../inspect/describe.js";
import { findRow, hash, markRow } from "./rows.js";

const lookOf = ({ node }: Entry) => hash(textsIn([node!]).join("\n"));

/** Answers questions about the screen as it is now. */
class Survey {
  readonly #rowsOf = (frame.renderer ?? frame.pages)!.rowFinder();
  readonly #steps = new Map<Element, Row>();
  readonly #found = new Map<RowMark, Map<Row[], Row | undefined>>();

  /** The rows that an element is in, and the way to it from the outermost element that its JSX has made. */
  trace(entry: Entry): { rows: Row[]; way: number; steps: Row[] } {
    const { instance } = placeOf(entry)!;
    const nodes = [entry.node!];
    while (placeOf(entryOf(parentOf(nodes[0])))?.instance === instance) nodes.unshift(parentOf(nodes[0])!);
    return {
      rows: this.#rowsOf(nodes[0]!).map(({ row }) => row),
      way: hash(nodes.map((node) => node.localName).join()),
      steps: nodes.slice(1).map((node) => this.#stepTo(node)),
    };
  }

  /** The elements that all but `look` and `among` fit. `keys` are those of the site and of its owners. */
  candidates([site, ...owners]: (number | undefined)[], mark: Pick<InstanceMark, "rows" | "way" | "steps">): Entry[] {
    const all = listEntries().filter((entry) => {
      const place = placeOf(entry);
      if (!place || place.site !== site || !isWithin(owners, place.owners, Object.is)) return false;
      const { rows, way, steps } = this.trace(entry);
      const fits = (wanted: RowMark | null, row: Row | undefined) =>
        !wanted || (!!row && this.#find(row.list, wanted) === row);
      return way === mark.way && isWithin(mark.rows, rows, fits) && mark.steps.every((it, at) => fits(it, steps[at]));
    });
    // A component that draws itself has the owners of its outer use too.
    const depths = all.map((entry) => placeOf(entry)!.owners.length);
    const least = depths.reduce((one, other) => Math.min(one, other), Infinity);
    return all.filter((_, at) => depths[at] === least);
  }

  #find(list: Row[], mark: RowMark): Row | undefined {
    const known = this.#found.get(mark) ?? new Map<Row[], Row | undefined>();
    this.#found.set(mark, known);
    if (!known.has(list)) known.set(list, findRow(list, mark));
    return known.get(list);
  }

  /** An element as a row among its siblings with the same tag. */
  #stepTo(node: Element): Row {
    if (!this.#steps.has(node)) {
      const list: Row[] = [];
      for (let other = firstChildOf(parentOf(node)!); other; other = nextOf(other)) {
        const roots = [other];
        if (other.localName === node.localName) list.push({ key: null, index: list.length, list, roots: () => roots });
        if (other.localName === node.localName) this.#steps.set(other, list.at(-1)!);
      }
    }
    return this.#steps.get(node)!;
  }
}

/** Whether `all` has something that fits each of `wanted`, in their order. An edit may have added levels. */
function isWithin<Wanted, Each>(wanted: Wanted[], all: Each[], fits: (wanted: Wanted, each: Each) => boolean): boolean {
  let next = 0;
  for (const each of all) if (next < wanted.length && fits(wanted[next]!, each)) next++;
  return next === wanted.length;
}

export const mark: GuestMethods["mark"] = (target) => {
  const entry = resolve(target);
  if (!entry?.node || !frame.visible) return null;
  const { id: revision, source } = frame.visible;
  const place = placeOf(entry);
  if (source.siteOf(place?.site) === undefined)
    return { revision, sites: [], rows: [], way: 0, steps: [], look: 0, among: [0, 0] };
  const keys = [place!.site, ...place!.owners].filter((key) => source.siteOf(key) !== undefined);
  const survey = new Survey();
  const { rows, way, steps } = survey.trace(entry);
  const own = { rows: rows.map(markRow), way, steps: steps.map((it) => (it.list.length > 1 ? markRow(it) : null)) };
  const all = survey.candidates(keys, own);
  const sites = keys.map((key) => source.siteOf(key)!);
  const look = lookOf(entry);
  const alike = all.length > 1 ? all.filter((other) => lookOf(other) === look) : [];
  return { ...own, revision, sites, look, among: [Math.max(alike.indexOf(entry), 0), alike.length] };
};

export const find: GuestMethods["find"] = ({ revision, sites, look, among: [index, count], ...own }) => {
  if (frame.visible?.id !== revision) return null;
  const { source } = frame.visible;
  const all = new Survey().candidates(
    sites.map((site) => source.keyOf(site)),
    own,
  );
  const alike = !count && all.length === 1 ? all : all.filter((entry) => lookOf(entry) === look);
  return alike.length === (count || 1) && alike[index] ? describe(alike[index]) : null;
};
