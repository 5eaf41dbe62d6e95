// Tailwind as a style sheet that a page links to. The real one is megabytes, so only the page's own rules are made.
import { type Edition, Styler } from "./styler.js";

/** Keeps the rules right after the element that stands for the link to `library`, for as long as there is one. */
export function styleAt(library: string, edition: Omit<Edition, "place">): Styler {
  const styles = document.getElementsByTagName("style");
  return new Styler({
    ...edition,
    place(sheet) {
      const link = Array.from(styles).find((style) => style.dataset.vivLibrary === library);
      if (!link) sheet.remove();
      else if (link.nextSibling !== sheet) link.after(sheet);
    },
  });
}
