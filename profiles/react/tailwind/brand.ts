import type { Kernel } from "../../../bridge/protocol/guest.js";
import { DIRECTIVE } from "./scan.js";
import type { Sheets } from "./sheets.js";

/** Applies a host's CSS, which may use Tailwind's directives, and makes its first font the text's. */
export function applyBrand(
  { theme, css }: NonNullable<ReturnType<Kernel["brand"]>>,
  sheets: Sheets,
  kernel: Kernel,
): void {
  const families = { ...theme?.fontFamily, ...(theme?.extend?.fontFamily as object) } as Record<string, unknown>;
  const fonts = ["sans", "mono"]
    .filter((name) => families[name])
    .map((name) => `--font-${name}:${[families[name]].flat(2).filter((it) => typeof it === "string")};`);
  const element = document.head.appendChild(kernel.adopt(document.createElement("style")));
  element.textContent = `:root{${fonts.join("")}}${DIRECTIVE.test(css) ? sheets.add(css, element) : css}`;
  void kernel.loadFonts(css);
}
