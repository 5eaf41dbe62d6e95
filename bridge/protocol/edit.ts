// The message that a direct edit sends before it changes any text.
import type { ElementSummary } from "./inspect.js";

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

export interface EditMethods {
  /** `depth` 0 asks about the nearest JSX, 1 about the use of the component that holds it, and so on. Null if stale. */
  reach(question: { target: string; aspect: Aspect; depth: number }): Reach | null;
}
