// A host's theme, for a screen that is shown in the other mode.
import type { Theme } from "../../../protocol/guest.js";
import { type Color, contrast, luminance, NEAR_BLACK, parseColor, WHITE } from "./colors.js";

const SURFACE = /^(background|foreground|card|popover|secondary|muted|accent|border|input|sidebar.*)$/;
const ACCENT = /^(primary|destructive|ring|chart-?\d)$/;

const plain = (name: string) => name.replace(/^--/, "");

function colorOf({ tokens = {} }: Theme, name: string): Color {
  const value = tokens[name] ?? tokens[`--${name}`] ?? "transparent";
  return parseColor(/^\s*[\d.]/.test(value) ? `hsl(${value})` : value);
}

/** Whether the host's page is dark, by its mode or by its own `background`. */
export function isDark(theme: Theme): boolean {
  if (theme.mode === "dark") return true;
  const background = theme.tokens && colorOf(theme, "background");
  return !!background && background[3] > 0.5 && luminance(background) < 0.18;
}

/** Colours that were chosen for the other kind of page give way to the defaults. Accents stay if they still show. */
export function inMode(theme: Theme, mode: "light" | "dark"): Theme {
  if (isDark(theme) === (mode === "dark")) return { ...theme, mode };
  const page = mode === "dark" ? NEAR_BLACK : WHITE;
  const fits = (key: string) => {
    // A colour and the text on it stay or go together.
    const name = plain(key).replace(/(?<=.)(-f|F)oreground$/, "");
    return !SURFACE.test(name) && (!ACCENT.test(name) || contrast(colorOf(theme, name), page) >= 3);
  };
  return {
    ...theme,
    mode,
    tokens: Object.fromEntries(Object.entries(theme.tokens ?? {}).filter(([key]) => fits(key))),
  };
}
