// What is around an app: the attributes of `<html>` and `<body>`, and what its `index.html` says.
import { kernel } from "./frame.js";

export type Attributes = Record<string, string>;

export interface Page {
  document: Document;
  /** The text of its `<style>` elements. */
  css: string;
}

let last: { text: string; page: Page } | undefined;
/** Whether the app has asked for the class `dark`, which the frame takes off with each new theme. */
let isDark = () => false;

kernel.use({ theme: () => void (isDark() && document.documentElement.classList.add("dark")) });

/** The document is never shown or run. */
export function readPage(text: string): Page {
  if (last?.text === text) return last.page;
  const parsed = new DOMParser().parseFromString(text, "text/html");
  const css = Array.from(parsed.querySelectorAll("style"), (style) => style.textContent).join("\n");
  return (last = { text, page: { document: parsed, css } }).page;
}

export function attributesOf(element: Element): Attributes {
  const written = Array.from(element.attributes).filter(({ name }) => /^(?!on)[a-z][\w-]*$/.test(name));
  return Object.fromEntries(written.map(({ name, value }) => [name, value]));
}

/** Adds to what the element has, which includes the host's theme. Returns the function that takes it off again. */
export function dress(
  element: HTMLElement,
  { class: classes = "", style = "", ...others }: Attributes,
  isOn: () => boolean,
): () => void {
  const names = classes.split(/\s+/).filter(Boolean);
  const declared = Object.assign(document.createElement("p").style, { cssText: style });
  if (element === document.documentElement) isDark = () => names.includes("dark") && isOn();
  element.classList.add(...names);
  if (style) element.style.cssText += `;${style}`;
  for (const [name, value] of Object.entries(others)) element.setAttribute(name, value);
  return () => {
    element.classList.remove(...names);
    for (const name of declared) element.style.removeProperty(name);
    for (const name of Object.keys(others)) element.removeAttribute(name);
  };
}

/** The frame's own root is no box of an app's, so that `#root` or a layout's first element is laid out in `<body>`. */
export const NO_BOX = "#vivarium-root{display:contents}";
