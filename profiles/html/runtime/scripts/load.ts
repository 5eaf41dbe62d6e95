// Loads a page as a browser does: markup and blocking scripts in turn, then deferred scripts, then the two events.
import { STAMP, writtenSiteOf } from "../elements/stamps.js";
import { countInsertions, watchElements } from "../elements/watch.js";
import { build, unbuildAfter } from "../markup/build.js";
import { fillSheets } from "../markup/files.js";
import { twins } from "../markup/twins.js";
import { current, type PageScript } from "../page.js";
import { whenAdded } from "./added.js";
import { whenCompiled } from "./compiled.js";
import { startHandlers } from "./handlers.js";
import { runPageScript } from "./run.js";
import { installWrite, withWriting } from "./write.js";

let readyState: DocumentReadyState = "loading";
/** How many of the insertions into the body were the page's markup, and no script's work. */
let built = 0;
/** The scripts that a stream's drafts have run. */
const tried = new Set<string>();

/** Whether a script has put anything into the body. */
export function haveScriptsInserted(): boolean {
  return countInsertions() > built;
}

/** `handlers` resolves when the page's own handlers are compiled. */
export async function loadPage(written: Document, handlers: Promise<void> | undefined): Promise<void> {
  const scripts = scriptsIn(written);
  Object.defineProperty(document, "readyState", { get: () => readyState, configurable: true });
  Object.assign(self, { vivarium: current.run.api });
  // The drafts have drawn all of the markup, and a script must not find what comes after it.
  const [first] = Array.from(scripts).find(([, script]) => isBlocking(script) && !isSetUp(script)) ?? [];
  if (first && twins.has(first)) unbuildAfter(first);
  installWrite();
  startHandlers();
  watchElements();

  const later: [PageScript, Element][] = [];
  const steps = build(written, new Set(scripts.keys()));
  for (;;) {
    const before = countInsertions();
    const { done, value } = steps.next();
    built += countInsertions() - before;
    fillSheets();
    if (done) break;
    const [script, element] = [scripts.get(value)!, twins.get(value) as Element];
    // Scripts run in the order of their insertion, so a classic one need not wait for that of the handlers.
    if (script.type !== "classic") await handlers;
    if (isBlocking(script)) await withWriting(element, () => runPageScript(script, element));
    else later.push([script, element]);
  }

  await handlers;
  setReadyState("interactive");
  // An async script may run at any time until the page has loaded.
  later.sort(([a], [b]) => Number(a.async) - Number(b.async));
  for (const [script, element] of later) await runPageScript(script, element);
  await dispatch(document, new Event("DOMContentLoaded", { bubbles: true }));

  countInsertions();
  await whenAdded();
  await Promise.all(Array.from(document.images, whenLoaded));
  for (const svg of document.querySelectorAll("svg[onload]")) svg.dispatchEvent(new Event("load"));
  setReadyState("complete");
  await dispatch(self, new Event("load"));
  await dispatch(self, new PageTransitionEvent("pageshow"));
  countInsertions();
  await whenCompiled();
}

/** A draft runs only libraries, and the scripts that configure them, so that it looks as the page will. */
export async function setUpDraft(written: Document): Promise<void> {
  for (const [element, script] of scriptsIn(written)) {
    const name = script.type === "library" ? script.library : "code" in script ? script.code : "";
    if (!isSetUp(script) || tried.has(name)) continue;
    tried.add(name);
    await runPageScript(script, twins.get(element) as Element);
  }
}

function scriptsIn(written: Document): Map<Element, PageScript> {
  const { siteKeys } = current.run.files[0]!;
  const bySite = new Map(current.page.scripts.map((script) => [siteKeys[script.site], script]));
  const elements = Array.from(written.querySelectorAll(`script[${STAMP}]`));
  return new Map(
    elements.flatMap((element) => {
      const script = bySite.get(writtenSiteOf(element));
      return script ? [[element, script]] : [];
    }),
  );
}

function isBlocking(script: PageScript): boolean {
  return !script.defer && !script.async;
}

function isSetUp(script: PageScript): boolean {
  return script.type === "library" || "configures" in script;
}

function setReadyState(state: DocumentReadyState): void {
  readyState = state;
  document.dispatchEvent(new Event("readystatechange"));
}

/** A browser runs what its listeners have promised before it goes on. */
async function dispatch(target: EventTarget, event: Event): Promise<void> {
  target.dispatchEvent(event);
  for (let turn = 0; turn < 8; turn++) await undefined;
}

/** Only an image with its content in its address can load. */
function whenLoaded(image: HTMLImageElement): Promise<void> | undefined {
  const isDue = !image.complete && image.loading !== "lazy" && /^(data|blob):/.test(image.src);
  return isDue ? image.decode().catch(() => {}) : undefined;
}
