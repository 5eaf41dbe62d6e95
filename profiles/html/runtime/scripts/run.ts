// Runs one script of a page. What it throws is reported as a browser reports it, and the next one still runs.
import type { Lines } from "../../../../bridge/protocol/page-renderer.js";
import { current, lineOf, type PageScript } from "../page.js";
import { nextTask } from "../tools.js";

/** Where a script's element keeps the address that it was written with. */
export const ADDRESS = "data-viv-src";

/** Attributes that would keep the browser from running a stand-in for the element, or would run by themselves. */
const NOT_COPIED = /^(on|(src|href|xlink:href|type|language|nomodule|integrity|crossorigin|async|defer|event|for)$)/;

export async function runPageScript(script: PageScript, element: Element): Promise<void> {
  try {
    if (script.type === "library") runLibrary(script.library, script.address);
    else if (script.type === "classic") await runClassic(script.code, (line) => lineOf(script.key, line), element);
    else await startModule(script);
  } catch (thrown) {
    reportError(thrown);
  }
  if (element.hasAttribute(ADDRESS)) element.dispatchEvent(new Event("load"));
}

/** Tailwind's address names its plugins. */
export function runLibrary(library: string, address: string): void {
  (current.run.require(library) as { loadedFrom?(address: string): void } | undefined)?.loadedFrom?.(address);
}

/** While it runs, a real script stands where its element is, and so is the document's `currentScript`. */
export function runClassic(code: string, lines: Lines, element: Element): Promise<void> {
  const runner = document.createElement("script");
  for (const attribute of element.attributes) {
    if (!NOT_COPIED.test(attribute.name)) runner.setAttributeNode(document.importNode(attribute));
  }
  const isInPlace = element.isConnected && element.getRootNode() === document;
  return new Promise((resolve, reject) => {
    const onEnd = ({ type }: Event) => {
      if (isInPlace) runner.replaceWith(element);
      else runner.remove();
      if (type === "load") resolve();
      else reject(new Error("The frame could not run a script."));
    };
    Object.assign(runner, { onload: onEnd, onerror: onEnd, async: false, src: current.run.scriptUrl(code, lines) });
    if (isInPlace) element.replaceWith(runner);
    else document.head.append(runner);
  });
}

/** Resolves when the module has ended, or is waiting at the top level: a browser does not hold the page up for that. */
async function startModule(script: PageScript & { type: "module" }): Promise<void> {
  const { run } = current;
  const module =
    "key" in script && script.file === undefined
      ? { key: script.key, factory: await run.evaluate(`\n${script.code}`, (line) => lineOf(script.key, line - 1)) }
      : { file: script.file! };
  await Promise.race([run.runModule(module).catch(reportError), nextTask()]);
}
