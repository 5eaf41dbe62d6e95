// The screen as a person meets it: what is drawn, and what each control is and is called.
import { computeAccessibleName, getRole } from "dom-accessibility-api";
import { adopted, parentOf, shadowOf } from "../guest/frame/core.js";

const UNSEEN = /^(script|style|template|noscript|head|title|desc|defs|metadata)$/;
const NO_ROLE = /^(generic|presentation|none|rowgroup|paragraph|document|term|definition)$/;

export const CONTROL =
  /^(button|link|textbox|searchbox|checkbox|radio|switch|combobox|listbox|slider|spinbutton|tab|option|menuitem\w*|treeitem)$/;

export const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** As they are drawn: those of its shadow root, or those that fill a slot. */
export function childrenOf(node: Element): Node[] {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (node instanceof HTMLDetailsElement && !node.open) return Array.from(node.querySelectorAll(":scope>summary"));
  return assigned.length ? assigned : Array.from((shadowOf(node) ?? node).childNodes);
}

/** Undefined for an element that is not drawn, given that its parent is. */
export function styleIfShown(node: Element): CSSStyleDeclaration | undefined {
  if (adopted.has(node) || UNSEEN.test(node.localName)) return undefined;
  const style = getComputedStyle(node);
  return style.display === "none" || style.visibility !== "visible" ? undefined : style;
}

/** Whether assistive technology is kept from it. */
export const isWithheld = (node: Element) =>
  node.ariaHidden === "true" || node.getAttribute("aria-hidden") === "true" || node.hasAttribute("inert");

/** A modal dialog leaves nothing else to use. */
export const topOf = () => Array.from(document.querySelectorAll("dialog:modal")).at(-1) ?? document.body;

export function roleOf(node: Element): string | undefined {
  const isField = node instanceof HTMLInputElement || node.matches("[contenteditable=''],[contenteditable=true]");
  const role = getRole(node) ?? (isField ? "textbox" : node.localName === "canvas" ? "canvas" : undefined);
  return role && !NO_ROLE.test(role) ? role : undefined;
}

export function nameOf(node: Element): string {
  const name = computeAccessibleName(node, { computedStyleSupportsPseudoElements: false });
  return squeeze(name || node.getAttribute("placeholder") || "");
}

export function isDisabled(node: Element | null): boolean {
  return !!node && (node.matches(":disabled:not(fieldset),[aria-disabled=true]") || isDisabled(parentOf(node)));
}

/** Each element that assistive technology would be told of, in order. */
export function* exposed(node: Element): Generator<Element> {
  if (!styleIfShown(node) || isWithheld(node)) return;
  yield node;
  for (const child of childrenOf(node)) if (child instanceof Element) yield* exposed(child);
}
