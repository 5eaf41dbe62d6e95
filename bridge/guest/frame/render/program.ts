// The modules of one revision. One whose file has not changed, nor any that it imports, is its base's, and is not run again.
import type { Program } from "../../../protocol/project.js";
import type { RenderRequest } from "../../../protocol/render.js";
import type { Bindings } from "../../../protocol/renderer.js";
import { reportFault } from "../faults/report.js";
import { watchThrows } from "../faults/throws.js";
import { noteRunning } from "../ownership/running.js";
import { timersOf } from "../ownership/timers.js";
import { addStyle, hooks } from "../state.js";
import { absent } from "../stream/absent.js";
import { assetUrl } from "./assets.js";
import type { SourceFile } from "./files.js";
import { createGuard } from "./guard.js";
import { hasLibrary, require } from "./libraries.js";
import { Module, type ModuleFactory, type Scope } from "./modules.js";
import type { Revision } from "./revision.js";
import type { GeneratedScript } from "./scripts.js";
import { TopLevel } from "./values.js";

/** What a script defines: it takes the shadowed globals, and gives its modules. */
export type Instantiate = (...shadowed: unknown[]) => ModuleFactory[];

/** One run of one file. */
interface Run {
  file: SourceFile;
  module: Module;
  top: TopLevel;
  /** A style sheet belongs to one revision, so each makes its own. */
  hasStyle?: boolean;
}

/** The library with which a profile starts a project. */
const PROJECTS = "vivarium/project";

/** The linked form's name for a default export that has none. */
const DEFAULT = "$viv_default";

const later = (name: string): unknown => (name in self ? Reflect.get(self, name) : absent);

/** Stands for a server action. */
async function server(): Promise<never> {
  const error = new Error(
    "A server action is blocked: there is no server. Use api.invoke and a capability that the host grants.",
  );
  reportFault("blocked", error, { message: error.message });
  throw Object.assign(error, { vivariumReported: true });
}

/** Those of the open revisions. Kept code refers to its first revision, and must not hold all that revision's values. */
const programs = new WeakMap<Revision, { runs: Map<string, Run>; files: Scope["files"] }>();

/** Runs a revision's modules, and resolves to the entry's default export. */
export async function runProgram(
  revision: Revision,
  defined: Map<GeneratedScript, Instantiate>,
  bindings: Bindings | undefined,
  { countsAcross, project }: Pick<RenderRequest, "countsAcross" | "project">,
): Promise<unknown> {
  const { list } = revision.source;
  const base = revision.lineage.shown;
  const earlier = new Map(Array.from(programs.get(base!)?.runs ?? []).filter(([, { module }]) => module.hasRun));
  const unchanged = unchangedAmong(earlier, list);
  const [runs, files]: [Map<string, Run>, Scope["files"]] = [new Map(), new Map()];
  programs.set(revision, { runs, files });
  revision.defer(forget(revision));

  const scope = scopeOf(revision, bindings?.libraries ?? {});
  const timers = timersOf(revision);
  const factories = new Map<GeneratedScript, ModuleFactory[]>();
  for (const [number, file] of list.entries()) {
    let run = earlier.get(file.name);
    if (!run || !unchanged.has(run.module)) {
      if (!factories.has(file.script)) factories.set(file.script, defined.get(file.script)!(...timers));
      const top = new TopLevel(file.code.parts, revision.lineage, run?.top);
      revision.reachesAll ||= top.hasOtherEffects;
      const rendering = bindings?.helpers(file, countsAcross ? list[0]! : file);
      run = createRun(revision, file, top, factories.get(file.script)![file.place]!, scope, rendering);
    }
    runs.set(file.name, run);
    files.set(number, run.module).set(file.name, run.module);
  }
  if (base) whenReplaced(base, revision, () => succeed(runs, earlier));

  // It hooks in as it is first required.
  if (project && hasLibrary(PROJECTS)) require(PROJECTS);
  const start = hooks.find((hook) => hook.start)?.start;
  const entry = start ? await start(viewOf(revision, base, project)) : (await files.get(0)!.run()).default;
  // What `import()` has given is in use, and nothing will ask for it again.
  for (const [name, { file, module }] of runs)
    if (earlier.has(name) && file.code.text && !module.hasRun && !revision.fellBack) await module.run();
  return entry;
}

function unchangedAmong(earlier: Map<string, Run>, list: SourceFile[]): Set<Module> {
  const unchanged = new Set<Module>();
  for (const file of list) {
    const run = earlier.get(file.name);
    // A stored result brings every file anew. One without parts is data, whose code is all there is to it.
    const isSame = run?.file === file || (!file.code.parts.length && run?.file.code.text === file.code.text);
    if (run && isSame && !run.hasStyle) unchanged.add(run.module);
  }
  const importers = new Map<Module, Module[]>();
  for (const module of unchanged) {
    for (const imported of module.importedFiles)
      if (!importers.get(imported)?.push(module)) importers.set(imported, [module]);
  }
  const changed = Array.from(importers.keys()).filter((module) => !unchanged.has(module));
  for (const module of changed) changed.push(...(importers.get(module) ?? []).filter((it) => unchanged.delete(it)));
  return unchanged;
}

// The closures below outlive their revision, so they are made apart from whatever refers to its base.

/** It holds on to `step` only until one of the two has closed. */
function whenReplaced(base: Revision, revision: Revision, step: () => void): void {
  const takeBack = revision.defer(
    base.defer(() => {
      takeBack();
      if (revision.wasShown) step();
    }),
  );
}

function viewOf(revision: Revision, base: Revision | undefined, project: Program["project"]): Program {
  const run = async (name: string) => programs.get(revision.atWork)!.files.get(name)!.run();
  const fallBack = (thrown: unknown) => void (revision.fellBack = { thrown });
  return { revision, base, project, files: revision.source.list, run, assetUrl, fallBack };
}

function forget(revision: Revision): () => void {
  return () => void programs.delete(revision);
}

function scopeOf(revision: Revision, libraries: Scope["libraries"]): Scope {
  return {
    libraries,
    get files() {
      return programs.get(revision.atWork)?.files ?? new Map();
    },
    onRun: () => noteRunning(revision.atWork),
  };
}

function createRun(
  revision: Revision,
  file: SourceFile,
  top: TopLevel,
  factory: ModuleFactory,
  scope: Scope,
  rendering: object = {},
): Run {
  const { keep } = rendering as { keep?(value: unknown, name: string, ...rest: unknown[]): unknown };
  const helpers = Object.assign(createGuard(revision, file.code), rendering, top.helpers, {
    later,
    asset: assetUrl,
    server,
    thrown: watchThrows(revision.lineage),
    // A function's declaration is hoisted, and cannot be skipped.
    keep: (value: unknown, name: string, ...rest: unknown[]) =>
      (top.kept(name === "default" ? DEFAULT : name) ?? { value: keep!(value, name, ...rest) }).value,
    style(css: string) {
      run.hasStyle = true;
      addSheet(revision.atWork, css);
    },
  });
  const run: Run = { file, top, module: new Module(factory, scope, helpers, () => top.finish()) };
  return run;
}

function succeed(runs: Map<string, Run>, earlier: Map<string, Run>): void {
  for (const [name, { top, module }] of runs) {
    const before = earlier.get(name)?.top;
    if (before && before !== top && module.hasRun) top.succeed(before);
  }
}

function addSheet(revision: Revision, css: string): void {
  const style = addStyle("");
  style.textContent = hooks.reduce((text, hook) => hook.css?.(text, style) ?? text, css);
  revision.styles.push(style);
  revision.defer(() => style.remove());
}
