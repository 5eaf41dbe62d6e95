// One revision of an app: its route files, which run when a visit first needs them.
import type { ComponentType } from "react";
import type { Program } from "../../../../bridge/protocol/project.js";
import type { RevisionView } from "../../../../bridge/protocol/renderer.js";
import { type Match, matchPath } from "./routes.js";

const KINDS = ["layout", "template", "loading", "error", "global-error", "not-found", "page"] as const;

export interface RouteModule {
  default?: ComponentType<Record<string, unknown>>;
  metadata?: Metadata;
  generateMetadata?(props: object): Metadata | Promise<Metadata>;
}

export interface Metadata {
  title?: string | { default?: string; template?: string; absolute?: string };
}

export type Files = Partial<Record<(typeof KINDS)[number], RouteModule>>;

export interface Visit extends Match {
  /** For each level. */
  files: Files[];
}

export const apps = new WeakMap<RevisionView, App>();

export class App {
  readonly #names: Map<string, string>;
  readonly #run: Program["run"];
  readonly #visits = new Map<string, Promise<Visit>>();

  constructor({ project, run }: Program) {
    this.#names = new Map(project!.routes);
    this.#run = run;
  }

  /** Once it is fulfilled it says so, and `use` does not suspend. */
  visit(pathname: string): Promise<Visit> {
    let visit = this.#visits.get(pathname);
    if (!visit) {
      visit = this.#load(matchPath(this.#names.keys(), pathname));
      visit.then(
        (value) => Object.assign(visit!, { status: "fulfilled", value }),
        () => {},
      );
      this.#visits.set(pathname, visit);
    }
    return visit;
  }

  async #load(match: Match): Promise<Visit> {
    const all: Files[] = [];
    for (const level of match.levels) {
      const files: Files = {};
      for (const kind of KINDS) {
        const name = this.#names.get(level.folder + kind);
        const isWanted = kind !== "page" || (match.isFound && level === match.levels.at(-1));
        if (name && isWanted) files[kind] = await this.#run(name).catch(failing);
      }
      all.push(files);
    }
    return { ...match, files: all };
  }
}

/** A file that cannot run fails where it is rendered. */
function failing(thrown: unknown): RouteModule {
  return {
    default() {
      throw thrown;
    },
  };
}
