import { addStyle, frame } from "../state.js";
import { loadFonts, withoutFonts } from "./fonts.js";

/** Applies a style sheet of the host's for as long as the frame lives, and gives its rules without its fonts. */
export function addLastingSheet(css: string): string {
  const rest = withoutFonts(css);
  void loadFonts(css);
  const style = addStyle(rest);
  // A page's own rules are there already, and are to win a tie.
  if (frame.pages) document.head.prepend(style);
  return rest;
}
