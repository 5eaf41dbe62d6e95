// A link to the style sheet of Tailwind 2, which had fewer colours, some under other names, and no dark mode.
import colors from "tailwindcss/src/public/colors.js";
import { styleAt } from "./linked.js";

const { transparent, current, black, white, gray, red, amber, emerald, blue, indigo, violet, pink } = colors;
const palette = {
  transparent,
  current,
  black,
  white,
  gray,
  red,
  yellow: amber,
  green: emerald,
  blue,
  indigo,
  purple: violet,
  pink,
};

/** Arbitrary values, `!`, `dark:`, a colour's opacity, its darkest shade and coloured shadows came later. */
const NEWER = /[[!]|dark:|\D\/\d|\d\d\/\d|-950$|shadow-\w+-\d/;

styleAt("tailwindcss/sheet-2", {
  config: () => ({ theme: { colors: palette } }),
  knows: (name) => !NEWER.test(name) || name.endsWith("/12"),
});

export const css = "";
