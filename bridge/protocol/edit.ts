// The messages that a direct edit sends before it changes any text, and those of anchors.
import type { SitedMark } from "./anchor.js";
import type { ElementDescriptor, ElementSummary } from "./inspect.js";

/** What an edit changes in a JSX element: the text among its children, one prop, or all of it. */
export type Aspect = "text" | "all" | { prop: string };

/** Whether a change to one JSX element would be a change to an element on the screen. */
export interface Reach {
  revision: number;
  /** Null if there is no such JSX. */
  site: number | null;
  /** How many times that JSX is on the screen. */
  count: number;
  reaches: boolean;
  /** Other elements that the same edit may reach, the likeliest first. */
  others: ElementSummary[];
  /** If the element is only a part of what the JSX draws: the one that stands for all of it. */
  whole: ElementSummary | null;
}

/** One instance of a site, as `Seen` in the crate `viv-direct`. */
export interface Seen {
  site: number;
  shown: string | null;
  owners: number[];
  rows: { site: number; key: string | null; index: number; count: number; texts: string[] }[];
}

/** What the screen shows of an element, as `Sight` there. */
export interface Sight {
  own: Seen;
  classes: string;
  peers: Seen[];
}

/** The most peers in a sight, texts of a row, and characters of one text. */
export const SIGHT_LIMITS = { peers: 1000, texts: 40, characters: 20_000 };

/** `depth` 0 asks about the nearest JSX, 1 about the use of the component that holds it, and so on. */
export interface Question {
  target: string;
  aspect: Aspect;
  depth: number;
}

/** Each answers null for a target that is stale. */
export interface EditMethods {
  reach(question: Question): Reach | null;
  /** Also null if the element's text is in several parts. With `ofSite`, the peers are the site's other instances. */
  sight(question: Question & { ofSite: boolean }): Sight | null;
  /** What an edit would replace. */
  values(target: string): { text: string; className: string; classes: string[]; style: [string, string][] } | null;
  /** It has no sites if the source has not made the element. */
  mark(target: string): SitedMark | null;
  find(mark: SitedMark): ElementDescriptor | null;
}
