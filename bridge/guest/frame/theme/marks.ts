// Finds what a person has to read on the screen, and the colours that it is drawn in and on.
import { adopted, AWAY, inksOnPage } from "../core.js";
import { type Color, gradientColor, over, parseColor } from "./colors.js";

/** An element's own text, a field's value or an icon. */
export interface Mark {
  ink: Color;
  ground: Color;
  /** Whether something that is not an ancestor, such as a picture or a shape, may lie between the two. */
  isLayered: boolean;
}

/** An element's marks: first as it is, and then any others, such as under the pointer. */
export type Marks = Map<Element, Mark[]>;

interface Paint extends Mark {
  /** The computed `color`, which tells whether a child inherits it. */
  color: string;
  hoverInk?: Color | undefined;
  hoverGround?: Color | undefined;
}

const WITHOUT_TEXT =
  "textarea,select,svg[stroke=currentColor],svg[fill=currentColor]," +
  "input:not([type=checkbox],[type=radio],[type=range],[type=color],[type=image])";

/** The marks in and under `roots`, on a page of the colour `page`. What is in `skipped` is left out, with its children. */
export function findMarks(roots: Iterable<Element>, page: Color, skipped?: Set<unknown>): Marks {
  const marks: Marks = new Map();
  const paints = new Map<Element, Paint | undefined>();
  const visited = new Set<Element>();
  const hover = fixedHoverColors();
  const blank: Paint = { ink: page, ground: page, color: "", isLayered: false };

  const paintOf = (element: Element): Paint | undefined => {
    if (!paints.has(element)) {
      const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
      const outer = parent ? paintOf(parent) : blank;
      const isLeftOut = adopted.has(element) || element.hasAttribute(AWAY) || skipped?.has(element);
      paints.set(element, outer && !isLeftOut ? paint(element, outer, hover(element)) : undefined);
    }
    return paints.get(element);
  };

  const queue = Array.from(roots).filter((root) => root.isConnected);
  for (const element of queue) {
    const found = !visited.has(element) && paintOf(element);
    if (!found) continue;
    visited.add(element);
    const own = marksOf(element, found).filter(({ ink }) => ink[3] > 0);
    if (own.length) marks.set(element, own);
    for (const parent of [element, element.shadowRoot]) {
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) queue.push(child);
    }
  }
  return marks;
}

function paint(element: Element, outer: Paint, hover: { ink?: Color; ground?: Color }): Paint | undefined {
  const { display, color, backgroundColor, backgroundImage, backgroundClip, position } = getComputedStyle(element);
  // Libraries measure text in an element that is far off the screen.
  const isParked = position === "absolute" && /\b(top|left): -\d{4}/.test(element.getAttribute("style") ?? "");
  if (display === "none" || !color || isParked) return undefined;
  const [fill, image] = [parseColor(backgroundColor), gradientColor(backgroundImage)];
  const isInherited = color === outer.color;
  const ink = isInherited ? outer.ink : parseColor(color);
  if (backgroundClip.includes("text")) return { ...outer, color, ink: image[3] ? image : ink };
  const isOpaque = fill[3] > 0.9 || image[3] > 0.9;
  const onto = (ground: Color) => over(image, over(fill, ground));
  return {
    color,
    ink,
    ground: onto(outer.ground),
    isLayered: backgroundImage.includes("url(") || (!isOpaque && (outer.isLayered || position !== "static")),
    hoverInk: hover.ink ?? (isInherited ? outer.hoverInk : undefined),
    hoverGround: hover.ground ? over(hover.ground, outer.ground) : outer.hoverGround && onto(outer.hoverGround),
  };
}

function marksOf(element: Element, found: Paint): Mark[] {
  const { ink, ground, hoverInk, hoverGround } = found;
  const layered = (color: Color) => ({ ink: color, ground, isLayered: true });
  if (element instanceof HTMLCanvasElement) return inksOnPage(element).map(parseColor).map(layered);
  if (element instanceof HTMLOptionElement || !(hasText(element) || element.matches(WITHOUT_TEXT))) return [];
  if (element instanceof SVGElement && !(element instanceof SVGSVGElement)) {
    if (!(element instanceof SVGTextContentElement)) return [];
    const { fill } = getComputedStyle(element);
    return [layered(/^currentcolor$/i.test(fill) ? ink : parseColor(fill))];
  }
  if (!hoverInk && !hoverGround) return [found];
  return [found, { ink: hoverInk ?? ink, ground: hoverGround ?? ground, isLayered: true }];
}

/** An emoji has colours of its own, and punctuation alone is decoration. */
function hasText(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && /[\p{L}\p{N}\p{Sm}]/u.test(node.data)) return true;
  }
  return false;
}

/** The colours that `:hover` rules would give an element. One that follows the theme is taken to be right. */
function fixedHoverColors(): (element: Element) => { ink?: Color; ground?: Color } {
  const rules: [selector: string, ink: string, ground: string][] = [];
  const collect = (list: CSSRuleList) => {
    for (const rule of list) {
      if (rule instanceof CSSMediaRule && matchMedia(rule.conditionText).matches) collect(rule.cssRules);
      if (!(rule instanceof CSSStyleRule) || !rule.selectorText.includes(":hover")) continue;
      const { color, backgroundColor } = rule.style;
      const selector = rule.selectorText.replace(/(?<!\\):hover\b/g, ":is(*)");
      if (color || backgroundColor) rules.push([selector, color, backgroundColor]);
    }
  };
  for (const sheet of document.styleSheets) if (!sheet.disabled && !sheet.href) collect(sheet.cssRules);
  const any = rules.map(([selector]) => selector).join();
  const fixed = (css: string) => (!css || /var\(--(?!tw-)|inherit|current/i.test(css) ? undefined : parseColor(css));
  return (element) => {
    const matching = any && element.matches(any) ? rules.filter(([selector]) => element.matches(selector)) : [];
    const last = (index: 1 | 2) => fixed(matching.findLast((rule) => rule[index])?.[index] ?? "");
    return { ink: last(1), ground: last(2) };
  };
}
