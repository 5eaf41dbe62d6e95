// Whether a screen reads better light or dark, from its marks in each mode.
import { contrast, isGrey, isSame, luminance } from "./colors.js";
import type { Mark, Marks } from "./marks.js";

/** WCAG's least contrasts, for body text and for large text and icons. */
const BODY = 4.5;
const LARGE = 3;
/** Under these, text is hard to make out, and as good as gone. */
const FAINT = 2;
const GONE = 1.4;

/**
 * The contrast that a mark has to keep on a dark page. A grey was chosen for a white page, while an accent may suit
 * both. An author who wrote dark variants has seen the result, and is given more room.
 */
function needed(isFixedGrey: boolean, hasVariants: boolean): number {
  if (hasVariants) return isFixedGrey ? LARGE : FAINT;
  return isFixedGrey ? BODY : LARGE;
}

const ratio = ({ ink, ground }: Mark) => contrast(ink, ground);
const isOnLight = ({ ground }: Mark) => luminance(ground) > 0.7;

/** The marks of a dark screen that may be better off light. With none, there is no need to try. */
export function doubts(dark: Marks): Mark[] {
  const all = Array.from(dark.values()).flat();
  const onLight = Array.from(dark.values(), ([mark]) => mark!).filter(isOnLight);
  const weak = all.filter((mark) => ratio(mark) < needed(isGrey(mark.ink), false));
  return onLight.length > dark.size / 2 ? [...weak, ...onLight] : weak;
}

/** The mode that the screen needs. "rather light" is legible in both, but is mostly a light page already. */
export function judge(dark: Marks, light: Marks, hasVariants: boolean): "light" | "dark" | "rather light" | "either" {
  const count = { dimInDark: 0, lostInDark: 0, lostInLight: 0, onFixedLight: 0 };
  for (const [element, marks] of dark) {
    marks.forEach((night, index) => {
      const day = light.get(element)?.[index];
      if (!day) return;
      const isFixed = isSame(night.ink, day.ink);
      const least = needed(isFixed && isGrey(day.ink), hasVariants);
      const [byNight, byDay] = [ratio(night), ratio(day)];
      // A mark that is as weak on a light page is the author's own doing.
      if (byNight < least && byDay > byNight * 1.15 && byDay >= FAINT)
        count[byNight < LARGE ? "lostInDark" : "dimInDark"]++;
      // Authors put pale greys on white on purpose, so only what they cannot have meant speaks for dark.
      if (byNight >= LARGE && byDay < (isFixed ? GONE : LARGE) && !day.isLayered) count.lostInLight++;
      if (!index && isOnLight(night) && isOnLight(day)) count.onFixedLight++;
    });
  }
  if (count.lostInLight > count.lostInDark) return "dark";
  if (count.lostInDark || count.dimInDark) return "light";
  return count.onFixedLight > dark.size / 2 ? "rather light" : "either";
}
