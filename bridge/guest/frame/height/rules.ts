// Content that is sized by the viewport would chase a frame that is sized by its content, so here "the screen" is a
// fixed height. This file makes the screen's styles mean that, and notes which of them fix an element to the viewport.
import type { Kernel } from "../../../protocol/guest.js";
import { frame } from "../core.js";
import { addOwn } from "../standins/tools.js";

export const SCREEN_PX = 600;

const VIEWPORT_UNIT = /(?<=[\s(:,*]-?)(\d*\.?\d+)[dsl]?v(h|b|min|max)\b/gi;
const PAGE =
  "html,body,#vivarium-root{height:auto!important}html{scrollbar-width:none}body{position:relative;display:flow-root}";

/** Known before any rule for them is, so that a first effect measures what will stay. */
const FILLING =
  '.h-full,.min-h-full,.size-full,.absolute.inset-0:only-child,[style^="height: 100%"],[style*=" height: 100%"],' +
  '[style*="min-height: 100%"],[style^="height:100%"],[style*=";height:100%"],[style*="min-height:100%"]';

/** A share of the root's height needs a root that has one. */
const rootFor = (children: string) =>
  `${root()}:has(>:is(${children})){height:${SCREEN_PX}px!important${frame.pages ? "" : ";display:block!important"}}`;

/** The selector of the element that a screen is in. */
export const root = () => (frame.pages ? "body" : "#vivarium-root");

/** Returns a function that catches up with the document's styles, and gives a selector for what may be fixed. */
export function watchRules(kernel: Kernel): () => string {
  const page = addOwn(kernel, "style", { textContent: PAGE + rootFor(FILLING) });
  const read = new WeakSet<CSSRule>();

  return () => {
    const fixed = ["dialog", "[popover]", "[style*=fixed]"];
    let filling = "";
    const visit = (rules: CSSRuleList, media?: string) => {
      for (const rule of rules as Iterable<CSSStyleRule & Partial<CSSMediaRule>>) {
        if (rule.cssRules) visit(rule.cssRules, rule.media?.mediaText ?? media);
        if (!rule.style) continue;
        if (!read.has(rule)) pin(rule.style);
        read.add(rule);
        const { selectorText, style } = rule;
        if (!selectorText) continue;
        if (style.position === "fixed") fixed.push(selectorText);
        if (`${style.height} ${style.minHeight}`.includes("%")) {
          filling += `@media ${media ?? "all"}{${rootFor(selectorText)}}`;
        }
      }
    };
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      if (sheet !== page.sheet && !sheet.disabled) visit(sheet.cssRules);
    }
    for (const element of document.querySelectorAll<HTMLElement>("[style*=vh],[style*=vm]")) pin(element.style);
    filling = PAGE + rootFor(FILLING) + filling;
    if (filling !== page.textContent) page.textContent = filling;
    return `:is(${fixed.join()})`;
  };
}

function pin(style: CSSStyleDeclaration): void {
  const text = style.cssText.replace(VIEWPORT_UNIT, (_, amount: string, unit: string) => {
    const px = `${(Number(amount) * SCREEN_PX) / 100}px`;
    return unit.length > 1 ? `${unit}(${amount}vw,${px})` : px;
  });
  if (text !== style.cssText) style.cssText = text;
}
