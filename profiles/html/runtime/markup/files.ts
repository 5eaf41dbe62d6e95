// Puts the content of style libraries and of the program's own images where a page names them.
import { current } from "../page.js";

const LIBRARY = "data-viv-library";

const filled = new WeakMap<Element, string>();

/** Fills each `<style>` that stands for a link to a library. */
export function fillSheets(): void {
  for (const style of document.querySelectorAll(`style[${LIBRARY}]`)) {
    const library = style.getAttribute(LIBRARY)!;
    if (filled.get(style) === library) continue;
    filled.set(style, library);
    style.textContent = cssOf(library);
  }
}

export function cssOf(library: string): string {
  return (current.run.require(library) as { css: string }).css;
}

/** The content of the image file that an address names, or else the address. */
export function imageAt(address: string): string {
  const { images } = current.page;
  const path = pathOf(address);
  return path !== undefined && Object.hasOwn(images, path) ? images[path]! : address;
}

/** The path from the page's folder that a relative address means. */
export function pathOf(address: string): string | undefined {
  if (/^(\/\/|[a-z][\w+.-]*:)/i.test(address)) return undefined;
  try {
    return decodeURIComponent(new URL(address, "https://page.invalid/").pathname.slice(1));
  } catch {
    return undefined;
  }
}
