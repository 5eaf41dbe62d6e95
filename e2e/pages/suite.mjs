// Runs tests of pages in each engine, in a sandbox that has the HTML profile.
import { screenSuite } from "../screen/suite.mjs";

export const pageSuite = (define) => screenSuite(define, { profile: "html" });

export const page = (body, head = "") =>
  `<!DOCTYPE html>\n<html lang="en">\n<head>${head}</head>\n<body>\n${body}\n</body>\n</html>`;

/** The value of an expression in the frame. */
export const read = (screen, expression) => screen.page.inFrame(`() => (${expression})`);

export const styleOf = (screen, selector, property) =>
  screen.page.inFrame(([query, name]) => getComputedStyle(document.querySelector(query))[name], [selector, property]);

export const frameCount = (screen) => screen.page.run(() => document.querySelectorAll("iframe").length);

/** The source behind an element. */
export async function markupOf(screen, selector, source) {
  const context = await screen.context(selector);
  const [{ range, file }] = context.selection;
  return (source.files?.[context.source.files[file].name] ?? source).slice(range.start.offset, range.end.offset);
}
