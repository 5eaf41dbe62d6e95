// From a render request to the entry's default export.
import type { RenderRequest } from "../../protocol/messages.js";
import { absent } from "./absent.js";
import { createGuard } from "./guard.js";
import { loadBundles } from "./libraries.js";
import { loadProvided, Module, type ModuleFactory, type Scope } from "./modules.js";
import { noteHandlers } from "./ownership/page.js";
import { SHADOWED, timersOf } from "./ownership/timers.js";
import type { Revision } from "./revision.js";
import { runGenerated } from "./scripts.js";
import { addStyle, frame, hooks } from "./state.js";

/** Readies a revision's code without running any of it, and gives the function that does. */
export async function load(
  request: RenderRequest,
  revision: Revision,
  base: Revision | undefined,
): Promise<() => Promise<unknown>> {
  const [, , instantiate] = await Promise.all([
    loadBundles(request.bundles),
    loadProvided(request.provided),
    runGenerated(revision, request.modules, SHADOWED) as Promise<(...shadowed: unknown[]) => ModuleFactory[]>,
  ]);
  request.texts.forEach(noteHandlers);
  for (const hook of hooks) await hook.prepare?.(request.texts);

  return async () => {
    const bindings = frame.renderer?.open(revision, base);
    const scope: Scope = { files: [], libraries: bindings?.libraries ?? {} };
    scope.files = instantiate(...timersOf(revision)).map((factory, file) => {
      const helpers = Object.assign(createGuard(revision, file), bindings?.helpers(request.filenames[file]!), {
        later: (name: string): unknown => (name in self ? Reflect.get(self, name) : absent),
        style(css: string) {
          const style = addStyle(hooks.reduce((text, hook) => hook.css?.(text) ?? text, css));
          revision.defer(() => style.remove());
        },
      });
      return new Module(factory, scope, helpers);
    });
    return (await scope.files[0]!.run()).default;
  };
}
