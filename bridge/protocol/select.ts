// The messages that select and highlight elements.
import type { ElementDescriptor } from "./inspect.js";

/** A `string[]` holds refs or ids. */
export interface SelectMethods {
  selectionMode(on: boolean): void;
  /** These two change nothing if a target is stale, and say which are. */
  select(targets: string[]): boolean[];
  highlight(targets: string[]): boolean[];
  selection(): ElementDescriptor[];
  /** A person has left the frame by a press on the host page, and the host has had time to act on it. */
  departed(): void;
}
