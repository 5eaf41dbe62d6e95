// The frame loads no fonts from outside, so a family stands for the system's fonts of its kind.
import type { Kernel } from "../../../../bridge/protocol/guest.js";

const SERIF = /serif(?<!sans.serif)|playfair|merriweather|lora|garamond|baskerville|crimson|cormorant|fraunces|slab/i;

const style = (require("vivarium/kernel") as Kernel).adopt(document.createElement("style"));

/** Its variable must have a value: a `font-family` that reads an undefined one falls back to the browser's serif. */
export function font(family: string, { variable }: { variable?: string } = {}) {
  const kind = /mono|code/i.test(family)
    ? "ui-monospace,monospace"
    : SERIF.test(family)
      ? "ui-serif,serif"
      : "ui-sans-serif,system-ui,sans-serif";
  const fontFamily = `"${family.replaceAll("_", " ")}",${kind}`;
  const className = `font_${family}`;
  const holder = variable ? `${className}_${variable}`.replace(/[^\w-]/g, "") : "";
  const rules = `.${className}{font-family:${fontFamily}}${holder && `.${holder}{${CSS.escape(variable!)}:${fontFamily}}`}`;
  if (!style.textContent.includes(rules)) document.head.appendChild(style).append(rules);
  return { className, variable: holder, style: { fontFamily } };
}

export const GeistSans = font("Geist", { variable: "--font-geist-sans" });
export const GeistMono = font("Geist_Mono", { variable: "--font-geist-mono" });

/** `next/font/local`. */
export default (options?: { variable?: string }) =>
  font(/mono/i.test(options?.variable ?? "") ? "Local_Mono" : "Local", options);
