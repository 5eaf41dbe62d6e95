// What a screen sets on the page itself: attributes of <html> and <body>, and handlers such as `onkeydown`.
import type { Theme } from "../../../protocol/guest.js";
import { applyTheme, shown } from "../theme/shown.js";

export interface PageState {
  attributes: Record<string, string>[];
  sheets: CSSStyleSheet[];
  theme: Theme;
  handlers: [target: object, name: string, handler: unknown][];
}

export const STYLED = [document.documentElement, document.body];
/** A library counts its open dialogs in this, and they stay open through an edit. */
const SCROLL_LOCK = "data-scroll-locked";
const BLANK = STYLED.map(attributesOf);

/** Only the handlers that some source has named are looked at: there are hundreds, and each read has a cost. */
const handlerNames = new Set<string>();

/** The attributes with no screen's changes, under the theme that they were last seen with. */
let pristine: { attributes: string; theme: Theme } | undefined;

function attributesOf(node: Element): Record<string, string> {
  const names = node.getAttributeNames().filter((name) => name !== SCROLL_LOCK);
  return Object.fromEntries(names.map((name) => [name, node.getAttribute(name)!]));
}

export function noteHandlers(mentions: Iterable<string>): void {
  for (const name of mentions)
    if (name.startsWith("on") && (name in document.body || name in self)) handlerNames.add(name);
}

export function savePage(): PageState {
  const handlers: PageState["handlers"] = [];
  for (const target of [self, document, document.documentElement, document.body]) {
    for (const name of handlerNames) {
      const handler: unknown = Reflect.get(target, name);
      if (handler) handlers.push([target, name, handler]);
    }
  }
  return {
    attributes: STYLED.map(attributesOf),
    handlers,
    sheets: [...document.adoptedStyleSheets],
    theme: shown,
  };
}

export function restorePage({ attributes, handlers, sheets, theme }: PageState): void {
  for (const [target, name] of savePage().handlers) Reflect.set(target, name, null);
  for (const [target, name, handler] of handlers) Reflect.set(target, name, handler);
  STYLED.forEach((node, index) => {
    const wanted = attributes[index]!;
    for (const name in { ...attributesOf(node), ...wanted }) {
      const value = wanted[name];
      if (value === undefined) node.removeAttribute(name);
      else if (value !== node.getAttribute(name)) node.setAttribute(name, value);
    }
  });
  if (sheets.length || document.adoptedStyleSheets.length) document.adoptedStyleSheets = sheets;
  if (theme !== shown) applyTheme();
}

/** Leaves the page as no screen had touched it. */
export function clearPage(): void {
  const { attributes, theme } = savePage();
  const isPristine = theme === pristine?.theme && JSON.stringify(attributes) === pristine.attributes;
  restorePage({ attributes: isPristine ? attributes : BLANK, handlers: [], sheets: [], theme });
  if (isPristine) return;
  applyTheme();
  pristine = { attributes: JSON.stringify(savePage().attributes), theme };
}
