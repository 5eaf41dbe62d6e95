// Styling in the frame: Tailwind's base styles, the theme, and the utilities that are in use.
import { base } from "libraries:tailwind-printed";
import type { Kernel, LibraryFactory, Theme } from "../../../bridge/protocol/guest.js";
import { applyBrand } from "./brand.js";
import { DIRECTIVE, type Scan, scanAll } from "./scan.js";
import { Sheets } from "./sheets.js";
import { defaultRules, hostProperties, joinUsage } from "./theme.js";
import { Utilities } from "./utilities.js";
import { watchClasses } from "./watch.js";

const kernel = require("vivarium/kernel") as Kernel;
const IDLE_MS = 500;
const PAGE = "body{background-color:var(--viv-background);color:var(--viv-foreground)}";
// recharts writes its defaults, which suit a white page, as attributes and inline styles. They are not the source's.
const DARK_CHARTS =
  '.dark .recharts-text:is([fill="#666"],[fill="#808080"],[fill="#ccc"]){fill:var(--viv-muted-foreground)}' +
  '.dark .recharts-wrapper [stroke="#ccc"]{stroke:var(--viv-border)}' +
  '.dark .recharts-tooltip-cursor[fill="#ccc"]{fill:var(--viv-muted)}' +
  '.dark .recharts-default-tooltip[style*="rgb(255, 255, 255)"]{background-color:var(--viv-popover)!important}' +
  '.dark .recharts-tooltip-item[style*="rgb(0, 0, 0)"]{color:inherit!important}';
// With tailwindcss-animate, `duration-300` also times animations. Beside `transition` it was not meant to.
const KEEP_PACE =
  "[class*=transition][class*=duration-]:is(.animate-spin,.animate-ping,.animate-bounce){animation-duration:1s}" +
  "[class*=transition][class*=duration-].animate-pulse{animation-duration:2s}";

// These come first in the document, so a source's own styles win a tie, as they do in an app.
const [page, tokens, sheet] = [0, 1, 2].map(() => kernel.adopt(document.createElement("style")));
page!.textContent = `@layer base,components;@layer base{${base}${PAGE}${DARK_CHARTS}}${KEEP_PACE}`;
document.head.prepend(page!, tokens!, sheet!);

const brand = kernel.brand();
const utilities = new Utilities(sheet!, () => void fetchCompiler().catch(warn), brand?.theme);
const sheets = new Sheets(kernel, utilities);
/** Set while a project's own CSS stands in for all of this but the tokens. */
let project: ProjectStyling | undefined;
const catchUp = watchClasses((classes) => (project ? project.see(classes) : utilities.add(classes)));

export interface ProjectStyling {
  see(classes: string): void;
  /** As `FrameHooks.css`. */
  css(text: string, element: HTMLStyleElement): string;
}

declare const __vivarium: { provide(id: string, factory: LibraryFactory): void };

__vivarium.provide("vivarium/styling", (_, module) => {
  module.exports = (next: ProjectStyling | undefined) => {
    if (project && !next)
      for (const element of document.querySelectorAll("[class]")) utilities.add(element.getAttribute("class")!);
    project = next;
    for (const style of [page!, sheet!]) style.media = next ? "not all" : "";
  };
});

const warn = (problem: unknown) => kernel.report("warning", `Tailwind's compiler did not load: ${problem}`);
let fetching: Promise<void> | undefined;
let fetched = false;

function fetchCompiler(): Promise<void> {
  return (fetching ??= kernel.load("vivarium/tailwind/compiler").then(
    () => {
      fetched = true;
      utilities.resume();
    },
    (error: unknown) => {
      fetching = undefined;
      throw error;
    },
  ));
}

// A frame with nothing to do gets the compiler ready, so that no later edit or click waits for it.
let idle: ReturnType<typeof setTimeout> | undefined;
let warm = false;

function warmWhenIdle(): void {
  clearTimeout(idle);
  if (warm) return;
  const timer = (idle = setTimeout(async () => {
    // A failure is reported when a source needs the compiler.
    await fetchCompiler().catch(() => {});
    if (idle !== timer) return;
    warm = true;
    utilities.compiler()?.rules("[&>a]:h-[calc(1px)]");
  }, IDLE_MS));
}

let theme: Theme = {};
let usage = joinUsage([]);
/** Every property that a theme has set. A page that is brought back may hold those of any earlier theme. */
const written = new Set<string>();

function applyTokens(): void {
  const rules = `@layer base{${defaultRules(usage)}}`;
  if (tokens!.textContent !== rules) tokens!.textContent = rules;
  const { style } = document.documentElement;
  const next = hostProperties(theme, usage);
  for (const name of written) if (!next.has(name)) style.removeProperty(name);
  for (const [name, value] of next) {
    written.add(name);
    style.setProperty(name, value);
  }
}

function needsCompiler(scan: Scan): boolean {
  return (scan.needsCompiler ??= DIRECTIVE.test(scan.text) || utilities.needsCompiler(scan.text));
}

kernel.use({
  prepare(texts, _, hasOwnStyling) {
    clearTimeout(idle);
    idle = undefined;
    const scans = scanAll(texts);
    sheets.begin(scans.some(({ isVersion4 }) => isVersion4));
    usage = joinUsage(scans.map((scan) => scan.usage));
    applyTokens();
    return !fetched && !hasOwnStyling && scans.some(needsCompiler) ? fetchCompiler() : undefined;
  },
  committed() {
    sheets.sync();
    catchUp();
    if (utilities.isUsed) warmWhenIdle();
  },
  theme(next) {
    theme = next;
    applyTokens();
  },
  css: (text, element) => project?.css(text, element) ?? (DIRECTIVE.test(text) ? sheets.add(text, element) : text),
});
if (brand) applyBrand(brand, sheets, kernel);
warmWhenIdle();
// The table is read, and its code run once, as soon as a new frame is left waiting.
setTimeout(() => utilities.needsCompiler(" p-[1px] sm:flex hover:bg-red-500/50"), 30);
