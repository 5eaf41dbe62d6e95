// What a page's code needs of the frame: modules, guards, and stacks that lead to its source.
import { HANDLER_COUNT, HANDLER_TEXT } from "../../../protocol/messages.js";
import type { Lines, PageRun } from "../../../protocol/page-renderer.js";
import { watchThrows } from "../faults/throws.js";
import { ask } from "../link.js";
import { noteRunning } from "../ownership/running.js";
import { timersOf } from "../ownership/timers.js";
import { addStyle, frame } from "../state.js";
import type { Files } from "./files.js";
import { createGuard } from "./guard.js";
import { require } from "./libraries.js";
import { Module, type ModuleFactory, type Scope } from "./modules.js";
import type { Instantiate } from "./program.js";
import type { Revision } from "./revision.js";
import { runScript, scriptUrl, traceAs } from "./scripts.js";

/** Reads a page out of its first file. That runs none of its code. */
export async function linkPage(revision: Revision, files: Files): Promise<{ page: unknown; scope: Scope }> {
  const scripts = files.scripts();
  const defined = (await Promise.all(scripts.map((script) => script.defined))) as Instantiate[];
  const timers = timersOf(revision);
  const factories = new Map(scripts.map((script, at) => [script, defined[at]!(...timers)]));
  const scope: Scope = { files: new Map(), libraries: {}, onRun: () => noteRunning(revision) };
  for (const { name, script, place } of files.list) {
    const helpers = helpersFor(revision, `/${encodeURIComponent(name)}`);
    scope.files.set(name, new Module(factories.get(script)![place]!, scope, helpers));
  }
  return { page: (await scope.files.get(files.list[0]!.name)!.run()).default, scope };
}

export function createRun(revision: Revision, scope: Scope): PageRun {
  const trace = (url: string, lines: Lines) =>
    traceAs(url, (line) => {
      const place = lines(line);
      return { code: revision.source.list[place?.file ?? 0]!.code, line: place?.line ?? 0 };
    });
  return {
    api: revision.lineage.api,
    partial: revision.partial,
    get files() {
      return revision.source.list;
    },
    scriptUrl: (text, lines) => trace(scriptUrl([text]), lines),
    evaluate: (expression, lines) => runScript(["__vivarium.define(", expression, "\n)"], (url) => trace(url, lines)),
    createHelpers: () => new Module(function* () {}, scope, helpersFor(revision)).helpers,
    runModule: (module) =>
      "file" in module
        ? scope.files.get(module.file)!.run()
        : new Module(module.factory as ModuleFactory, scope, helpersFor(revision, module.key)).run(),
    require,
    compile,
    libraryAt: (address, as) => ask("address", { address, as }),
    blame(error, { file, line }) {
      const url = trace(`blob:file-${file}`, (line) => ({ file, line }));
      return Object.assign(error, { stack: `@${url}:${line}:1` });
    },
  };
}

let compiling: Promise<unknown> = Promise.resolve();

/** The host takes one batch at a time. */
function compile(texts: string[]): Promise<(string | null)[]> {
  const done = compiling.then(async () => {
    const compiled: (string | null)[] = [];
    while (compiled.length < texts.length) {
      let size = 0;
      const batch = texts.slice(compiled.length, compiled.length + HANDLER_COUNT);
      compiled.push(
        ...(await ask(
          "handlers",
          batch.filter(({ length }, at) => (size += length) <= HANDLER_TEXT || !at),
        )),
      );
    }
    return compiled;
  });
  compiling = done.catch(() => {});
  return done;
}

/** One `$viv` serves all of a page's classic scripts, so a guard says whose it is, by the key of its code. */
function helpersFor(revision: Revision, ownKey = ""): object {
  const pages = frame.pages!;
  const guard = createGuard(revision, revision.source.list[0]!.code);
  const { tick } = guard;
  return Object.assign(guard, pages.helpers, {
    style: addStyle,
    thrown: watchThrows(revision.lineage),
    tick(mark: number, key = ownKey) {
      const marks = pages.marksOf(key);
      tick((marks?.first ?? 0) + mark, revision.source.list[marks?.file ?? 0]!.code);
    },
  });
}
