// The renderer of pages: HTML, and SVG, Mermaid and Markdown once they are linked to HTML. The page is the frame's own
// document, with no element around it and no style of ours.
import type { Loaded, PageRun } from "../../../bridge/protocol/page-renderer.js";
import type { FileView } from "../../../bridge/protocol/renderer.js";
import { locate } from "./elements/places.js";
import { makers } from "./elements/stamps.js";
import { rowFinder } from "./elements/rows.js";
import { useOf } from "./elements/uses.js";
import { hasPaintedCanvas, isBlank } from "./looks/blank.js";
import { prepareDiagrams, redrawDiagrams } from "./looks/diagrams.js";
import { styleAs } from "./looks/styles.js";
import { followTheme } from "./looks/theme.js";
import { build } from "./markup/build.js";
import { fillSheets } from "./markup/files.js";
import { parse } from "./markup/parse.js";
import { patch } from "./markup/patch.js";
import { current, kernel, type Page, setPage, startOf } from "./page.js";
import { compileWritten } from "./scripts/compiled.js";
import { follow, siteToBlame } from "./scripts/handlers.js";
import { haveScriptsInserted, loadPage, setUpDraft } from "./scripts/load.js";
import { nextTask } from "./tools.js";
import { warmUp } from "./warm.js";

/** A frame that has no source by then was mounted ahead of it. */
const IDLE_MS = 100;

/** The markup of the page on the screen, as it was written. */
let written: Document | undefined;
let atError: Loaded["atError"];

kernel.renderPages({
  helpers: makers,
  marksOf(key) {
    const start = startOf(key);
    return start && { file: start.file, first: start.mark };
  },
  start: (page, run) => start(page as Page, run),
  threw() {
    // Without a library that it asked for, a page is bound to throw, and the rest of it is still wanted.
    if (current.page.lacksScripts) return;
    atError = { wasBlank: isBlank(), hadNotDrawn: !haveScriptsInserted() && !hasPaintedCanvas() };
  },
  preparePatch: (page, files) => preparePatch(page as Page, files),
  clear() {
    if (written) patch(written, parse("", []));
    for (const node of Array.from(document.body.childNodes)) if (node instanceof Text) node.remove();
  },
  // The browser has put it in its own spelling, and may give no more than its origin.
  isInMarkup: (url) => url.includes("//") && !!current.page?.html.includes(`//${url.split("/")[2]}`),
  follow,
  locator: () => locate,
  rowFinder,
  useOf: (element, site) => useOf(element, site, written),
  explain: (thrown) => ({ site: siteToBlame(thrown) }),
});
if (kernel.brand()?.css) kernel.addSheet(kernel.brand()!.css);
followTheme(() => !!written?.documentElement.classList.contains("dark"), redrawDiagrams);
setTimeout(() => current.run ?? warmUp(), IDLE_MS);

async function start(page: Page, run: PageRun): Promise<Loaded> {
  const { siteKeys } = run.files[0]!;
  current.run = run;
  // No script can declare this again, or find it among the page's own globals.
  Object.defineProperty(self, "$viv", { value: run.createHelpers(), configurable: true });
  const handlers = compileWritten(page.handlers, siteKeys);
  const placeDiagrams = await prepareDiagrams(page, siteKeys);
  handlers.use();
  const markup = show(page, parse(page.html, siteKeys));

  if (run.partial) {
    Array.from(build(markup, new Set()));
    fillSheets();
    await setUpDraft(markup);
  } else await loadPage(markup, handlers.done);
  placeDiagrams();
  // The browser tells of a rejected promise in a later task.
  if (!run.partial && page.scripts.length && !document.body.textContent!.trim()) await nextTask().then(nextTask);
  return { isBlank, atError };
}

async function preparePatch(page: Page, files: readonly FileView[]): Promise<() => void> {
  const { siteKeys } = files[0]!;
  const handlers = compileWritten(page.handlers, siteKeys);
  const markup = parse(page.html, siteKeys);
  const [placeDiagrams] = await Promise.all([prepareDiagrams(page, siteKeys), handlers.done]);
  return () => {
    handlers.use();
    show(page, markup);
    fillSheets();
    placeDiagrams();
    if (current.run.partial) void setUpDraft(markup);
  };
}

/** Makes this the page that is showing, and patches what is on the screen of the one before. */
function show(page: Page, markup: Document): Document {
  setPage(page);
  styleAs(page.kind);
  if (written) patch(written, markup);
  return (written = markup);
}
