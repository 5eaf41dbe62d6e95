// What a screen sets on the page itself: classes and styles of <html> and <body>, and handlers such as `onkeydown`.
import { frame, hooks } from "../state.js";

export interface PageState {
  attributes: (string | null)[];
  handlers: [target: object, name: string, handler: unknown][];
}

const STYLED = [document.documentElement, document.body].flatMap((node) =>
  ["class", "style"].map((name) => ({ node, name })),
);

/** Only the handlers that some source has named are looked at: there are hundreds, and each read has a cost. */
const handlerNames = new Set<string>();

/** The attributes with no screen's changes, when that is known. */
let pristine: string | undefined;

export function noteHandlers(text: string): void {
  for (const [name] of text.matchAll(/\bon[a-z]{3,}\b/g))
    if (name in document.body || name in self) handlerNames.add(name);
}

export function savePage(): PageState {
  const handlers: PageState["handlers"] = [];
  for (const target of [self, document, document.documentElement, document.body]) {
    for (const name of handlerNames) {
      const handler: unknown = Reflect.get(target, name);
      if (handler) handlers.push([target, name, handler]);
    }
  }
  return { attributes: STYLED.map(({ node, name }) => node.getAttribute(name)), handlers };
}

export function restorePage({ attributes, handlers }: PageState): void {
  for (const [target, name] of savePage().handlers) Reflect.set(target, name, null);
  for (const [target, name, handler] of handlers) Reflect.set(target, name, handler);
  STYLED.forEach(({ node, name }, index) => {
    const value = attributes[index] ?? null;
    if (value === null) node.removeAttribute(name);
    else if (value !== node.getAttribute(name)) node.setAttribute(name, value);
  });
}

/** Leaves the page as no screen had touched it. */
export function clearPage(): void {
  const { attributes } = savePage();
  const isPristine = String(attributes) === pristine;
  restorePage({ attributes: isPristine ? attributes : [], handlers: [] });
  if (isPristine) return;
  applyTheme();
  pristine = String(savePage().attributes);
}

export function applyTheme(): void {
  pristine = undefined;
  for (const hook of hooks) hook.theme?.(frame.setup.theme);
}
