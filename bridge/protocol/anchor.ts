// A name for an element that outlasts its sandbox. Texts and keys are in it only as hashes.

/** One row of a list: hashes of its key, of its text and of its neighbours' texts, its place, and the texts that only it has. */
export type RowMark = [
  key: number,
  look: number,
  before: number,
  after: number,
  index: number,
  count: number,
  ...labels: number[],
];

/** Which of the elements that one site makes an element is. */
export interface InstanceMark {
  /** The rows that it is in, nearest first. */
  rows: RowMark[];
  /** The hash of the tags that lead to it through what a library draws. */
  way: number;
  /** For each step of that way, its place among its like. It is null where there is no other. */
  steps: (RowMark | null)[];
  /** The hash of its text. */
  look: number;
  /** If all else fits other elements too: its place among those with its text, and their number. Otherwise 0. */
  among: [index: number, count: number];
}

/** Plain JSON. Store it as it is. */
export interface Anchor extends InstanceMark {
  version: 1;
  /** The marks of its site, and then of the uses of the components that hold that. */
  sites: string[];
}

/** `sites` are numbers in the revision: the element's own, and then its owners. */
export interface SitedMark extends InstanceMark {
  revision: number;
  sites: number[];
}

export const MAX_LEVELS = 64;
