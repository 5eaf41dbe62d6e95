// Reads a page's markup into a document that is never shown or run. It stays as it was written, whatever scripts do to
// its copy on the screen, and so the next text can be compared with it.
import { STAMP, templateSites } from "../elements/stamps.js";

/** What would reach out of the frame as soon as it was in a live document. */
const REACHING = "link,base,meta[http-equiv]";

/** `siteKeys` replace the numbers in the stamps, which the next edit would shift. */
export function parse(html: string, siteKeys: readonly number[]): Document {
  const written = new DOMParser().parseFromString(html, "text/html");
  prepare(written, siteKeys);
  return written;
}

/** Reads markup that may hold any element, such as a table's row. Its scripts will never run by themselves. */
export function parseFragment(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  disarm(template.content);
  return template.content;
}

function prepare(root: Document | DocumentFragment, siteKeys: readonly number[]): void {
  disarm(root);
  for (const element of root.querySelectorAll(`[${STAMP}]`)) {
    const key = siteKeys[Number(element.getAttribute(STAMP))];
    if (key === undefined) continue;
    element.setAttribute(STAMP, String(key));
    if (root instanceof DocumentFragment) templateSites.add(key);
  }
  for (const { content } of root.querySelectorAll("template")) if (content) prepare(content, siteKeys);
}

function disarm(root: ParentNode): void {
  for (const element of root.querySelectorAll(REACHING)) element.remove();
  // The policy refuses a frame's address, but a browser may have connected to it by then.
  for (const element of root.querySelectorAll("iframe,frame")) {
    for (const name of ["src", "srcdoc"]) element.removeAttribute(name);
  }
  // This parser has scripting off, so it makes elements of what a browser takes for text.
  for (const element of root.querySelectorAll("noscript")) element.replaceChildren();
}
