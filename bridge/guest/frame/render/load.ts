// From a render request to the entry's default export.
import type { Code, RenderRequest } from "../../../protocol/messages.js";
import { absent } from "../stream/absent.js";
import { createGuard } from "./guard.js";
import { loadBundles } from "./libraries.js";
import { loadProvided, Module, type ModuleFactory, type Scope } from "./modules.js";
import { noteHandlers } from "../ownership/page.js";
import { SHADOWED, timersOf } from "../ownership/timers.js";
import type { Revision } from "./revision.js";
import { type Generated, loadGenerated } from "./scripts.js";
import { addStyle, frame, hooks } from "../state.js";

let staged: (Generated & { libraries: Promise<unknown> }) | undefined;

/** Starts loading the code of the next render. */
export function stage({ revision, bundles, provided, modules }: Code): void {
  staged?.release();
  const libraries = Promise.all([loadBundles(bundles), loadProvided(provided)]);
  staged = { libraries, ...loadGenerated(revision, modules, SHADOWED) };
  // The render reports a failure of either.
  void Promise.allSettled([libraries, staged.defined]);
}

/** Readies a revision's code without running any of it, and gives the function that does. */
export async function load(
  request: RenderRequest,
  revision: Revision,
  base: Revision | undefined,
): Promise<() => Promise<unknown>> {
  const { libraries, defined, release } = staged!;
  staged = undefined;
  revision.defer(release);
  // All this is done while the browser fetches and compiles the script.
  request.texts.forEach(noteHandlers);
  await libraries;
  for (const hook of hooks) await hook.prepare?.(request.texts);
  const bindings = frame.renderer?.open(revision, base);
  const instantiate = (await defined) as (...shadowed: unknown[]) => ModuleFactory[];

  return async () => {
    const scope: Scope = { files: [], libraries: bindings?.libraries ?? {} };
    scope.files = instantiate(...timersOf(revision)).map((factory, file) => {
      const helpers = Object.assign(createGuard(revision, file), bindings?.helpers(request.filenames[file]!), {
        later: (name: string): unknown => (name in self ? Reflect.get(self, name) : absent),
        style(css: string) {
          const style = addStyle("");
          style.textContent = hooks.reduce((text, hook) => hook.css?.(text, style) ?? text, css);
          revision.styles.push(style);
          revision.defer(() => style.remove());
        },
      });
      return new Module(factory, scope, helpers);
    });
    return (await scope.files[0]!.run()).default;
  };
}
