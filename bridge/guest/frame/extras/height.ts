// `height: "auto"`. Content that is sized by the viewport would chase a frame that is sized by its content,
// so here "the screen" is a fixed height: viewport units in styles are rewritten to it before each measurement.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn, define } from "../standins/tools.js";

const SCREEN_PX = 600;
const VIEWPORT_UNIT = /(?<=[\s(:,*]-?)(\d*\.?\d+)[dsl]?v(h|b|min|max)\b/gi;
/** What lies over the whole frame, and needs room that the flow does not ask for. */
const OVERLAYS = "[role=dialog],[role=alertdialog],dialog[open],.fixed.inset-0";
/** How many times in a row the height may follow from nothing but its own last change. */
const ECHOES = 3;

const STYLE =
  "html,body,#vivarium-root{height:auto!important}html{scrollbar-width:none}body{position:relative;display:flow-root}";

/** Sends the content's height whenever it changes. */
export function watchHeight(kernel: Kernel, send: (px: number) => void): void {
  addOwn(kernel, "style", { textContent: STYLE });
  const { body, documentElement } = document;
  const pinned = new WeakSet<CSSRule>();
  const pinRules = (rules: CSSRuleList) => {
    for (const rule of rules as Iterable<CSSStyleRule>) {
      if (rule.cssRules) pinRules(rule.cssRules);
      if (rule.style && !pinned.has(rule)) pin(rule.style);
      pinned.add(rule);
    }
  };
  let sent = 0;
  let timer = 0;
  let resizedAt = 0;
  let echoes = 0;

  const measure = () => {
    timer = 0;
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) pinRules(sheet.cssRules);
    for (const element of document.querySelectorAll<HTMLElement>("[style*=vh],[style*=vm]")) pin(element.style);
    const flow = Math.ceil(documentElement.getBoundingClientRect().height);
    const isDrawn = (selector: string) => [...body.querySelectorAll(selector)].some((each) => each.getClientRects()[0]);
    const needsScreen = isDrawn(OVERLAYS) || (!flow && isDrawn("#vivarium-root>:not(:empty),canvas"));
    const height = Math.max(flow, body.scrollHeight, needsScreen ? SCREEN_PX : 0);
    // Script can still size content by the frame. Then the frame grows, by the same step, after each resize.
    const isEcho = height - sent === step && performance.now() - resizedAt < 1000;
    if (height === sent || (echoes = isEcho ? echoes + 1 : 0) >= ECHOES) return;
    step = height - sent;
    send((sent = height));
  };
  let step = 0;
  const schedule = () => (timer ||= self.setTimeout(measure, 16));

  // Resize observers are silent in a frame that is off screen, and mutation observers miss reflows.
  new ResizeObserver(schedule).observe(body);
  new MutationObserver(schedule).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  addEventListener("resize", () => (resizedAt = performance.now()));
  const real = Object.getOwnPropertyDescriptor(self, "innerHeight")!;
  kernel.use({
    prepare(texts) {
      // Libraries place their menus by the real figure, so it is replaced only for a source that reads it.
      if (texts.some((text) => text.includes("innerHeight"))) define(self, "innerHeight", SCREEN_PX);
      else Object.defineProperty(self, "innerHeight", real);
    },
    committed: measure,
  });
}

function pin(style: CSSStyleDeclaration): void {
  const text = style.cssText.replace(VIEWPORT_UNIT, (_, amount: string, unit: string) => {
    const px = `${(Number(amount) * SCREEN_PX) / 100}px`;
    return unit.length > 1 ? `${unit}(${amount}vw,${px})` : px;
  });
  if (text !== style.cssText) style.cssText = text;
}
