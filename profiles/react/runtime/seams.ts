// What the library that starts a project may change of the runtime. It is built apart, and finds this as `vivarium/seams`.
import type { ReactNode } from "react";
import { RevisionContext } from "./components.js";

export const seams = {
  RevisionContext,
  /** Components that stand for tags, as for the `<html>` of a layout. */
  tags: new Map<unknown, unknown>(),
  /** Gives the function that takes what is rendered into a container, if that is the root of the project's page. */
  takeRoot: undefined as ((container: Element | null) => ((app: ReactNode) => void) | undefined) | undefined,
};

export type Seams = typeof seams;
