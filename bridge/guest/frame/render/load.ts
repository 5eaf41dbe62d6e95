// From a render request to the entry's default export.
import type { RenderRequest } from "../../../protocol/render.js";
import { createApi } from "../calls/api.js";
import { reportThrown } from "../faults/report.js";
import { forgetThrows } from "../faults/throws.js";
import { Activity } from "../ownership/activity.js";
import { noteHandlers } from "../ownership/page.js";
import { SHADOWED } from "../ownership/timers.js";
import { frame, hooks, revisions } from "../state.js";
import { Files } from "./files.js";
import { loadBundles } from "./libraries.js";
import { loadProvided } from "./modules.js";
import { type Instantiate, runProgram } from "./program.js";
import { type Lineage, Revision } from "./revision.js";

const SERVICES = {
  createApi,
  createActivity: (lineage: Lineage) => new Activity(lineage),
  report: (thrown: unknown, revision: Revision, isCrash?: boolean) =>
    reportThrown("error", thrown, { revision, isCrash }),
};

/** Opens a revision, and starts to load its libraries and those of its files that `base` lacks. */
export function open(request: RenderRequest, base: Files | undefined, inherited: Revision | undefined) {
  const libraries = Promise.all([loadBundles(request.bundles), loadProvided(request.provided)]);
  const files = new Files(request, base, SHADOWED);
  const revision = new Revision(request, files, base, inherited, SERVICES);
  revisions.set(revision.id, revision);
  revision.defer(() => revisions.delete(revision.id));
  revision.defer(() => forgetThrows(revision));
  return { revision, libraries };
}

/**
 * Readies a revision's code without running any of it, and gives the function that does.
 * `inherited` is the revision whose components it takes over.
 */
export async function load(revision: Revision, inherited: Revision | undefined, request: RenderRequest) {
  const [{ source, mentions }, { countsAcross, project }] = [revision, request];
  // All this is done while the browser fetches and compiles the script.
  noteHandlers(mentions);
  const texts = source.list.map(({ text }) => text);
  for (const hook of hooks) await hook.prepare?.(texts, mentions, project && project.styling !== "profile");
  const bindings = frame.renderer?.open(revision, inherited);
  const scripts = source.scripts();
  const defined = (await Promise.all(scripts.map((script) => script.defined))) as Instantiate[];

  return () =>
    runProgram(revision, new Map(scripts.map((it, at) => [it, defined[at]!])), bindings, { countsAcross, project });
}
