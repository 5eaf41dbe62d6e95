// Chooses the mode that a screen is shown in. Most model-written code has fixed colours that were chosen for a white
// page, so under a dark host a screen is measured, and is shown light if that is what it needs.
//
// Each whole revision is judged anew. In between, the mode changes at most once, so it never flickers.
import type { Theme } from "../../../protocol/guest.js";
import { addStyle, frame, hooks, show, shown } from "../core.js";
import { watchChanges } from "./changes.js";
import { NEAR_BLACK, parseColor } from "./colors.js";
import { findMarks } from "./marks.js";
import { inMode, isDark } from "./tokens.js";
import { colorTransitions, tryBoth } from "./trial.js";
import { doubts } from "./verdict.js";

/** The two themes to choose from. Undefined if the host has left no choice. */
let choice: { dark: Theme; light: Theme } | undefined;
/** Whether the mode has changed since the last whole revision. */
let hasChanged = false;
/** Whether the screen has a light and dark switch of its own, and has used it. */
let isSwitched = false;
/** Pairs of colours that have been tried in this revision, and left it dark. */
const tried = new Set<string>();
let watch: (isOn: boolean) => void;
let backdrop: HTMLStyleElement | undefined;

export function watchTheme(): void {
  watch = watchChanges(lookAgain);
  // The other hooks may have styles to add first.
  hooks.push({ committed: () => queueMicrotask(lookAtRevision) });
  frame.chooseTheme = chooseTheme;
  chooseTheme();
}

/** The host's theme is new. */
function chooseTheme(): void {
  const host = frame.setup.theme;
  choice = !host.force && isDark(host) ? { dark: host, light: inMode(host, "light") } : undefined;
  isSwitched = hasChanged = false;
  if (choice && frame.visible) decide(true);
  else show(host.force ? inMode(host, host.force) : host);
  settle();
}

function lookAtRevision(): void {
  if (!choice) return;
  const isWhole = !frame.visible?.partial;
  if (isWhole) hasChanged = false;
  isSwitched &&= !!frame.visible?.mentions.has("dark");
  followSwitch();
  if (!isSwitched && !hasChanged) {
    for (const transition of colorTransitions()) transition.finish();
    if (shown === choice.light || doubts(findMarks([document.body], NEAR_BLACK)).length) decide(isWhole);
  }
  settle();
}

/** What appears later, such as loaded data or a dialog, can make the screen light, but not dark again. */
function lookAgain(changed: Set<Element>): void {
  if (!frame.loading) followSwitch();
  if (isSwitched || hasChanged || shown !== choice?.dark) return;
  const fading = new Set(colorTransitions().map(({ effect }) => (effect as KeyframeEffect).target));
  const before = tried.size;
  for (const { ink, ground } of doubts(findMarks(changed, NEAR_BLACK, fading))) {
    tried.add([...ink, ...ground].map((value) => value.toFixed(1)).join());
  }
  if (tried.size === before) return;
  decide(!frame.visible?.partial);
  if (shown === choice.light) settle();
}

/** The start of a stream says little, so it changes the mode only if it cannot be read. */
function decide(isWhole: boolean): void {
  const { dark, light } = choice!;
  const before = shown === light ? light : dark;
  tryBoth(dark, light, (verdict) => {
    if (verdict === "light" || verdict === "dark") return choice![verdict];
    if (!isWhole) return before;
    return verdict === "rather light" ? light : dark;
  });
  hasChanged = !isWhole && shown !== before;
}

/** A screen that sets the class `dark` itself gets the rest of that mode with it. */
function followSwitch(): void {
  const hasClass = document.documentElement.classList.contains("dark");
  if (choice?.dark.mode !== "dark" || hasClass === (shown === choice.dark)) return;
  isSwitched = true;
  show(hasClass ? choice.dark : choice.light);
}

function settle(): void {
  tried.clear();
  watch(!!choice);
  coverHost();
}

/** A frame is transparent, and a light screen must not lie on the host's dark page. */
function coverHost(): void {
  const isNeeded = !!(choice ?? shown.force);
  if (!isNeeded && !backdrop) return;
  const write = (css: string) => (backdrop ??= addStyle("")).textContent !== css && (backdrop.textContent = css);
  write(isNeeded ? "@layer base{:where(body){background-color:Canvas}}" : "");
  const isClear = (element: Element) => !parseColor(getComputedStyle(element).backgroundColor)[3];
  if (isNeeded && shown.mode === "light" && [document.body, document.documentElement].every(isClear)) {
    write("body{background-color:Canvas!important}");
  }
}
