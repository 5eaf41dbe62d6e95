// From a render request to the entry's default export.
import type { RenderRequest } from "../../../protocol/render.js";
import { createApi } from "../calls/api.js";
import { reportThrown } from "../faults/report.js";
import { noteHandlers } from "../ownership/page.js";
import { noteRunning } from "../ownership/running.js";
import { SHADOWED, timersOf } from "../ownership/timers.js";
import { addStyle, frame, hooks, revisions } from "../state.js";
import { absent } from "../stream/absent.js";
import { Files } from "./files.js";
import { createGuard } from "./guard.js";
import { loadBundles } from "./libraries.js";
import { loadProvided, Module, type ModuleFactory, type Scope } from "./modules.js";
import { Revision } from "./revision.js";

type Instantiate = (...shadowed: unknown[]) => ModuleFactory[];

const report = (thrown: unknown, revision: Revision) => reportThrown("error", thrown, { revision });
const later = (name: string): unknown => (name in self ? Reflect.get(self, name) : absent);

/** Opens a revision, and starts to load its libraries and those of its files that `base` lacks. */
export function open(request: RenderRequest, base: Revision | undefined) {
  const libraries = Promise.all([loadBundles(request.bundles), loadProvided(request.provided)]);
  const files = new Files(request, base?.source, SHADOWED);
  const revision = new Revision(request, files, base?.source, { createApi, report });
  revisions.set(revision.id, revision);
  revision.defer(() => revisions.delete(revision.id));
  for (const script of files.scripts()) revision.defer(script.hold());
  return { revision, libraries };
}

/**
 * Readies a revision's code without running any of it, and gives the function that does.
 * `inherited` is the revision whose components it takes over.
 */
export async function load(revision: Revision, inherited: Revision | undefined, countsAcross: boolean | undefined) {
  const { source, mentions } = revision;
  // All this is done while the browser fetches and compiles the script.
  noteHandlers(mentions);
  const texts = source.list.map(({ text }) => text);
  for (const hook of hooks) await hook.prepare?.(texts, mentions);
  const bindings = frame.renderer?.open(revision, inherited);
  const scripts = source.scripts();
  const defined = (await Promise.all(scripts.map((script) => script.defined))) as Instantiate[];

  return async (): Promise<unknown> => {
    const timers = timersOf(revision);
    const factories = new Map(scripts.map((script, at) => [script, defined[at]!(...timers)]));
    const own = { later, style: (css: string) => addSheet(revision, css) };
    const scope: Scope = { files: new Map(), libraries: bindings?.libraries ?? {}, onRun: () => noteRunning(revision) };
    source.list.forEach((file, number) => {
      const rendering = bindings?.helpers(file.name, countsAcross ? source.list[0]! : file);
      const helpers = Object.assign(createGuard(revision, number), rendering, own);
      const module = new Module(factories.get(file.script)![file.place]!, scope, helpers);
      scope.files.set(number, module).set(file.name, module);
    });
    return (await scope.files.get(0)!.run()).default;
  };
}

function addSheet(revision: Revision, css: string): void {
  const style = addStyle("");
  style.textContent = hooks.reduce((text, hook) => hook.css?.(text, style) ?? text, css);
  revision.styles.push(style);
  revision.defer(() => style.remove());
}
