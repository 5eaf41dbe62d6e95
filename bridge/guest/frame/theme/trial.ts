// Tries the screen in both modes, between two paints.
import type { Theme } from "../../../protocol/guest.js";
import { addStyle, show } from "../core.js";
import { NEAR_BLACK, WHITE } from "./colors.js";
import { findMarks, type Marks } from "./marks.js";
import { judge } from "./verdict.js";

/** With `transition: none`, the transitions that are under way would be cancelled too. */
const STILL = "*,::before,::after{transition-duration:0s!important;transition-delay:0s!important}";

/** While these run, a computed colour is neither the old one nor the new. */
export function colorTransitions(): Animation[] {
  const isOfColor = (each: Animation) => each instanceof CSSTransition && /color|fill/.test(each.transitionProperty);
  return document.getAnimations().filter(isOfColor);
}

/** Leaves the screen in the theme that `choose` makes of the verdict. */
export function tryBoth(dark: Theme, light: Theme, choose: (verdict: ReturnType<typeof judge>) => Theme): void {
  for (const transition of colorTransitions()) transition.finish();
  const still = addStyle(STILL);
  const read = (theme: Theme): Marks => {
    show(theme);
    return findMarks([document.body], theme === dark ? NEAR_BLACK : WHITE);
  };
  const hasVariants = !!document.querySelector('[class^="dark:"],[class*=" dark:"]');
  show(choose(judge(read(dark), read(light), hasVariants)));
  // The chosen colours are computed before transitions come back, or they would fade in from the others.
  document.getAnimations();
  still.remove();
}
