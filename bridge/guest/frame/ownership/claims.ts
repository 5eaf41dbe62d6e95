// Who set what on the page itself. Code that an edit keeps does not run again, so what it set has to stay, and only
// what the rest set may go.
import type { Lineage, Revision } from "../render/revision.js";
import { applyTheme } from "../theme/shown.js";
import type { Effect } from "./owner.js";
import { clearPage, type PageState, savePage, STYLED } from "./page.js";

/** An effect, or the hash of a top-level statement. */
type Claimant = Effect | string;

/** One class, style property, other attribute, handler or adopted sheet. */
type Settings = Map<unknown, { value: unknown; remove(): void }>;

const claims = new WeakMap<Lineage, Map<unknown, Claimant>>();
const parsed = document.createElement("div").style;

/** Gives `claimant` what has been set since `before`. Returns the page as it is now. */
export function claimChanges(lineage: Lineage, claimant: Claimant, before: PageState): PageState {
  const after = savePage();
  if (isSame(before, after)) return after;
  const earlier = settingsOf(before);
  const own = claims.get(lineage) ?? new Map<unknown, Claimant>();
  claims.set(lineage, own);
  for (const [key, { value }] of settingsOf(after)) if (earlier.get(key)?.value !== value) own.set(key, claimant);
  return after;
}

export function withdrawClaims(lineage: Lineage, claimant: Claimant): void {
  const own = claims.get(lineage);
  const keys = Array.from(own ?? []).flatMap(([key, holder]) => (holder === claimant ? [key] : []));
  if (keys.length) removeSettings((key) => keys.includes(key));
  for (const key of keys) own!.delete(key);
}

/** Leaves on the page only what the code that `revision` keeps has set. */
export function clearPageFor(revision: Revision): void {
  const base = revision.lineage.shown;
  if (!base) return clearPage();
  const own = claims.get(revision.lineage);
  // Nothing tells which handler set something, so that stays while all code that could have set it does.
  const mayStay = base.source.list.every(
    ({ code }) =>
      revision.source.indexOf(code) >= 0 || code.parts.every(({ setsPage, hash }) => !setsPage || revision.has(hash)),
  );
  removeSettings((key) => {
    const claimant = own?.get(key);
    return typeof claimant === "string" ? !revision.has(claimant) : !claimant && !mayStay;
  });
}

function removeSettings(isRemoved: (key: unknown) => boolean): void {
  const removed = Array.from(settingsOf(savePage())).filter(([key]) => isRemoved(key));
  for (const [, { remove }] of removed) remove();
  if (removed.length) applyTheme();
}

function isSame(one: PageState, other: PageState): boolean {
  const flat = ({ attributes, handlers, sheets }: PageState) => [
    JSON.stringify(attributes),
    ...handlers.flat(),
    ...sheets,
  ];
  const [before, after] = [flat(one), flat(other)];
  return before.length === after.length && before.every((item, at) => item === after[at]);
}

function settingsOf({ attributes, handlers, sheets }: PageState): Settings {
  const settings: Settings = new Map();
  const add = (key: unknown, value: unknown, remove: () => void) => settings.set(key, { value, remove });
  STYLED.forEach((node, index) => {
    const { class: classes = "", style = "", ...others } = attributes[index]!;
    for (const name of classes.split(/\s+/))
      if (name) add(`${index} class ${name}`, true, () => node.classList.remove(name));
    parsed.cssText = style;
    for (const name of parsed)
      add(`${index} style ${name}`, parsed.getPropertyValue(name), () => node.style.removeProperty(name));
    for (const name in others) add(`${index} ${name}`, others[name], () => node.removeAttribute(name));
  });
  for (const [target, name, handler] of handlers)
    add(`${target.constructor.name} ${name}`, handler, () => Reflect.set(target, name, null));
  for (const sheet of sheets)
    add(sheet, true, () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((it) => it !== sheet)));
  return settings;
}
