// How the kinds of source that bring no page of their own are laid out. An HTML page gets none of this.
import { kernel, type Page } from "../page.js";

const tint = (percent: number) => `color-mix(in srgb, currentColor ${percent}%, transparent)`;

const DIAGRAM = `
[data-viv-diagram] > svg { display: block; margin: auto; max-width: 100%; height: auto }
[data-viv-diagram] > pre { white-space: pre-wrap }`;

const FOLLOWS_THE_TEXT = "[fill=currentColor], [stroke=currentColor]";

// A picture was drawn for a white page, unless it takes its colour from the text.
const SVG = `
body { margin: 0 }
body > svg { display: block; margin: auto }
body > svg[viewBox] { max-width: 100%; height: auto; max-height: 100vh }
.dark body > svg:not(${FOLLOWS_THE_TEXT}, :has(${FOLLOWS_THE_TEXT})) { background-color: white }`;

const MARKDOWN = `
body {
  box-sizing: border-box; max-width: 50rem; margin: 0 auto; padding: 1.5rem;
  font: 1rem/1.6 system-ui, sans-serif; color: light-dark(#1c2024, #e6e8eb); overflow-wrap: break-word;
}
p, ul, ol, dl, pre, table, blockquote, details, [data-viv-diagram] { margin: 0 0 1em }
h1, h2, h3, h4, h5, h6 { margin: 1.5em 0 0.6em; line-height: 1.25; font-weight: 600 }
h1 { font-size: 2em }
h2 { font-size: 1.5em }
h3 { font-size: 1.2em }
h4, h5, h6 { font-size: 1em }
h1, h2 { padding-bottom: 0.25em; border-bottom: 1px solid ${tint(15)} }
body > :first-child { margin-top: 0 }
body > :last-child, blockquote > :last-child, li > :is(ul, ol) { margin-bottom: 0 }
ul, ol { padding-inline-start: 1.75em }
li + li { margin-top: 0.25em }
li:has(> input[type=checkbox], > p > input[type=checkbox]) { list-style: none }
li input[type=checkbox] { margin: 0 0.4em 0 -1.4em }
a { color: light-dark(#0b5cd5, #7cb4ff) }
code, kbd, pre { font-family: ui-monospace, monospace; font-size: 0.875em }
code, kbd { padding: 0.15em 0.35em; border-radius: 4px; background: ${tint(8)} }
pre { padding: 1em; border-radius: 6px; background: ${tint(6)}; line-height: 1.5; overflow-x: auto }
pre code { padding: 0; background: none; font-size: inherit }
blockquote { padding-inline-start: 1em; border-inline-start: 4px solid ${tint(20)}; color: ${tint(78)} }
table { display: block; width: max-content; max-width: 100%; border-collapse: collapse; overflow-x: auto }
th, td { padding: 0.4em 0.8em; border: 1px solid ${tint(18)} }
th { background: ${tint(5)}; font-weight: 600 }
th:not([align]) { text-align: start }
hr { margin: 1.5em 0; border: 0; border-top: 1px solid ${tint(18)} }
img, video { max-width: 100% }`;

const STYLES: Record<Page["kind"], string> = {
  html: "",
  svg: SVG,
  mermaid: `body { margin: 1rem }${DIAGRAM}`,
  markdown: MARKDOWN + DIAGRAM,
};

const style = kernel.adopt(document.createElement("style"));
let shown: Page["kind"] = "html";

/** They are in a layer, so that the source's own rules win. */
export function styleAs(kind: Page["kind"]): void {
  if (kind === shown) return;
  shown = kind;
  style.textContent = `@layer{${STYLES[kind]}}`;
  document.head.append(style);
}
