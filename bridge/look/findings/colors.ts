// The colour behind a text, as far as the elements around it tell.
import { type Color, contrast, NEAR_BLACK, over, parseColor, WHITE } from "../../guest/frame/theme/colors.js";

/** There is no `color` where a picture, a gradient or another element may lie behind. */
export interface Ground {
  color: Color | undefined;
  opacity: number;
}

const MEDIA = "img,svg,canvas,video,iframe,input,select,textarea,button,progress,meter,hr";
/** A layer behind a text is among the first of its siblings. */
const FIRST_CHILDREN = 8;

export function pageColor(): Color {
  const root = getComputedStyle(document.documentElement);
  return over(parseColor(root.backgroundColor), root.colorScheme === "dark" ? NEAR_BLACK : WHITE);
}

export function pageGround(): Ground {
  return {
    color: getComputedStyle(document.documentElement).backgroundImage === "none" ? pageColor() : undefined,
    opacity: 1,
  };
}

const isPlaced = ({ position }: CSSStyleDeclaration) => position === "absolute" || position === "fixed";

export function groundOf(node: Element, style: CSSStyleDeclaration, outer: Ground): Ground {
  const own = parseColor(style.backgroundColor);
  const below = own[3] > 0.95 ? WHITE : isPlaced(style) || style.marginTop.startsWith("-") ? undefined : outer.color;
  const isUnsure =
    style.backgroundImage !== "none" || style.mixBlendMode !== "normal" || style.filter !== "none" || hasLayer(node);
  return { color: below && !isUnsure ? over(own, below) : undefined, opacity: outer.opacity * Number(style.opacity) };
}

/** Whether something is drawn in an element, out of its flow, that covers much of it. */
function hasLayer(node: Element): boolean {
  if (!node.firstElementChild && getComputedStyle(node).position === "static") return false;
  const box = node.getBoundingClientRect();
  for (
    let [child, count] = [node.firstElementChild, 0];
    child && count < FIRST_CHILDREN;
    child = child.nextElementSibling, count++
  ) {
    const { width, height } = isPlaced(getComputedStyle(child)) ? child.getBoundingClientRect() : new DOMRect();
    if (width * height > Math.min((box.width * box.height) / 12, 20_000)) return true;
  }
  return ["::before", "::after"]
    .map((it) => getComputedStyle(node, it))
    .some((it) => it.content !== "none" && isPlaced(it));
}

/** Infinity where it cannot be told. What is faded as a whole is faint on purpose. */
export function contrastOf(style: CSSStyleDeclaration, { color, opacity }: Ground): number {
  const ink = parseColor(style.webkitTextFillColor || style.color);
  const isOutlined = style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;
  // Large letters in a thin wash are an ornament.
  const isOrnament = ink[3] < 0.4 && (!ink[3] || parseFloat(style.fontSize) >= 30);
  return color && opacity > 0.9 && !isOutlined && !isOrnament ? contrast(ink, color) : Infinity;
}

/** Whether an element draws something of its own. A colour that only fills the page does not count. */
export function paints(node: Element, style: CSSStyleDeclaration, box: DOMRect): boolean {
  if (node.matches(MEDIA)) return true;
  if (box.width >= document.documentElement.clientWidth - 20 && box.height >= innerHeight - 20) return false;
  const isFilled = style.backgroundImage !== "none" || contrast(parseColor(style.backgroundColor), pageColor()) > 1.05;
  return isFilled || parseFloat(style.borderTopWidth) > 0;
}
