// The time in which an edit takes effect. What React renders, unmounts or cleans up during it is the edit's doing.
import type { RevisionView } from "../../../../bridge/protocol/renderer.js";
import { watchDeletions } from "../internals.js";
import { noteDeparture } from "./dropped.js";

export const edit: {
  /** From its first render until that is committed or given up. */
  pending?: RevisionView | undefined;
  /** From the commit's first change until the last of its cleanups. */
  committing?: RevisionView | undefined;
} = {};

watchDeletions((fiber) => edit.committing && noteDeparture(fiber, edit.committing));
