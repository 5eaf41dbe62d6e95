// Carries an edit of an element's attributes over to its twin, and leaves alone what a script has set there.
import { bindHandlers } from "../scripts/handlers.js";

/** `before` is undefined for an element that had no attributes. */
export function patchAttributes(before: Element | undefined, after: Element, twin: Element): void {
  for (const { name } of Array.from(before?.attributes ?? [])) {
    if (!after.hasAttribute(name)) change(twin, name, before!.getAttribute(name), null);
  }
  for (const attribute of after.attributes) {
    const old = before?.getAttribute(attribute.name) ?? null;
    if (old === attribute.value) continue;
    change(twin, attribute.name, old, attribute);
    if (attribute.name.startsWith("on")) bindHandlers(twin, attribute.name);
  }
}

function change(twin: Element, name: string, old: string | null, attribute: Attr | null): void {
  const isUntouched = twin.getAttribute(name) === old;
  if (name === "class" && !isUntouched) changeClasses(twin, old ?? "", attribute?.value ?? "");
  else if (name === "style" && !isUntouched) changeStyle(twin as HTMLElement, old ?? "", attribute?.value ?? "");
  // `setAttribute` refuses some names that the parser takes, such as `@click`.
  else if (attribute) twin.setAttributeNode(document.importNode(attribute));
  else twin.removeAttribute(name);
}

function changeClasses({ classList }: Element, before: string, after: string): void {
  const [old, now] = [before, after].map((text) => new Set(text.match(/[^\t\n\f\r ]+/g))) as [Set<string>, Set<string>];
  for (const name of old) if (!now.has(name)) classList.remove(name);
  for (const name of now) if (!old.has(name)) classList.add(name);
}

function changeStyle({ style }: HTMLElement, before: string, after: string): void {
  const [old, now] = [declarationsOf(before), declarationsOf(after)];
  for (const name of old.keys()) if (!now.has(name)) style.removeProperty(name);
  for (const [name, [value, priority]] of now) {
    if (String(old.get(name)) !== String([value, priority])) style.setProperty(name, value, priority);
  }
}

/** The parts of a shorthand that holds a `var()` have no values of their own, so there the shorthand is listed. */
function declarationsOf(text: string): Map<string, [value: string, priority: string]> {
  const { style } = document.createElement("p");
  style.cssText = text;
  const parts = Array.from(style).filter((name) => style.getPropertyValue(name));
  const written = Array.from(style.cssText.matchAll(/(?:^|; )([\w-]+): [^;]*var\(/g), ([, name]) => name!);
  return new Map(
    [...written, ...parts].map((name) => [name, [style.getPropertyValue(name), style.getPropertyPriority(name)]]),
  );
}
