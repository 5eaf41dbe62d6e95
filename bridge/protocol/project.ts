// What the frame gives the library that starts a project.
import type { RevisionView } from "./renderer.js";

/** As `Project` in transform/project/src/lib.rs, which describes each field. */
export interface Project {
  root: string;
  page: string | null;
  main: string | null;
  routes: [path: string, file: string][];
  styles: string[];
  config: string | null;
  component: string | null;
  styling: "profile" | "plain" | "tailwind3" | "cdn" | "tailwind4";
}

/** A revision's modules, of which none has run yet. */
export interface Program {
  readonly revision: RevisionView;
  /** The revision that it is an edit of, if some of that one's code goes on. */
  readonly base: RevisionView | undefined;
  /** Undefined for a component and its imports. */
  readonly project: Project | undefined;
  /** The entry comes first. */
  readonly files: readonly { name: string; text: string }[];
  /** Runs a file, unless it has run, and gives its namespace. */
  run(name: string): Promise<Record<string, unknown>>;
  /** The address in the frame of one of the project's assets, by its name. */
  assetUrl(name: string): string | undefined;
  /** Says why the project's component is shown in place of its `main`. */
  fallBack(thrown: unknown): void;
}
