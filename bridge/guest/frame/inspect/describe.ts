// What the host is told about elements. The work is bounded by the element, not by the screen.
import {
  ATTRIBUTE_COUNT,
  ATTRIBUTE_LIMIT,
  type ElementDescriptor,
  type ElementSummary,
  NAME_LIMIT,
  type Rect,
  TEXT_LIMIT,
} from "../../../protocol/messages.js";
import { safeTag } from "../../../protocol/names.js";
import { ID_ATTRIBUTE } from "../elements/ids.js";
import { type Entry, shadowOf } from "../core.js";

/** How many nodes are read for one text, in an element that is mostly without any. */
const MAX_VISITS = 1000;

const ROLES: Record<string, string> = {
  article: "article",
  aside: "complementary",
  button: "button",
  dialog: "dialog",
  form: "form",
  img: "img",
  li: "listitem",
  main: "main",
  nav: "navigation",
  ol: "list",
  option: "option",
  progress: "progressbar",
  select: "combobox",
  table: "table",
  td: "cell",
  textarea: "textbox",
  th: "columnheader",
  tr: "row",
  ul: "list",
};
const INPUT_ROLES: Record<string, string> = {
  button: "button",
  checkbox: "checkbox",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const NAMED_BY_CONTENT = /^(button|link|heading|option|cell|columnheader|tab|menuitem|checkbox|radio|switch)$/;

export function summarize({ id, ref, node }: Entry): ElementSummary {
  return { id, tag: safeTag(node!.localName), ref };
}

/** In the frame's own viewport. */
export function rectOf(node: Element): Rect {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x, y, width, height };
}

export function describe(entry: Entry): ElementDescriptor {
  return { ...describeContent(entry), rect: rectOf(entry.node!) };
}

/** It needs no layout. */
export function describeContent(entry: Entry): Omit<ElementDescriptor, "rect"> {
  const node = entry.node!;
  const isSecret = node.matches("input[type=password]");
  const attributes = Array.from(node.attributes)
    .filter(({ name }) => name !== ID_ATTRIBUTE && !(isSecret && name === "value"))
    .slice(0, ATTRIBUTE_COUNT)
    .map(({ name, value }) => [name, value.slice(0, ATTRIBUTE_LIMIT)]);
  return {
    ...summarize(entry),
    text: textOf(node),
    attributes: Object.fromEntries(attributes),
    name: nameOf(node).replace(/\s+/g, " ").trim().slice(0, NAME_LIMIT) || null,
  };
}

export function roleOf(node: Element): string | null {
  const tag = node.localName;
  const explicit = node.getAttribute("role")?.trim().split(/\s/)[0];
  if (explicit) return explicit;
  if (node instanceof HTMLInputElement) return INPUT_ROLES[node.type] ?? "textbox";
  if (tag === "a") return node.hasAttribute("href") ? "link" : null;
  if (/^h[1-6]$/.test(tag)) return "heading";
  return Object.hasOwn(ROLES, tag) ? ROLES[tag]! : null;
}

/** The text that an element shows: that of its shadow root if it has one, with each slot filled. */
function textOf(root: Element): string {
  let text = "";
  let visits = 0;
  const read = (parent: Element) => {
    const assigned = parent instanceof HTMLSlotElement ? parent.assignedNodes() : [];
    for (const node of assigned.length ? assigned : (shadowOf(parent) ?? parent).childNodes) {
      if (text.length >= TEXT_LIMIT || visits++ >= MAX_VISITS) return;
      if (node instanceof Text) text += text ? node.data : node.data.trimStart();
      else if (node instanceof Element && !isCode(node)) read(node);
    }
  };
  if (!isCode(root)) read(root);
  return text.slice(0, TEXT_LIMIT).trimEnd();
}

function isCode({ localName }: Element): boolean {
  return localName === "style" || localName === "script";
}

/** `labels` searches the whole document for each element; this list is searched once for them all. */
const allLabels = document.getElementsByTagName("label");

function labelsOf(node: Element): Element[] {
  if (!("labels" in node)) return [];
  const scope = node.getRootNode();
  const labels = scope instanceof ShadowRoot ? scope.querySelectorAll("label") : allLabels;
  const named = node.id ? Array.from(labels).filter(({ htmlFor }) => htmlFor === node.id) : [];
  const around = node.closest("label");
  return named.length || !around || around.htmlFor ? named : [around];
}

/** The common steps of the accessible name computation. */
function nameOf(node: Element): string {
  const attribute = (name: string) => node.getAttribute(name) ?? "";
  const textOfAll = (nodes: Iterable<Element | null>) =>
    Array.from(nodes, (each) => (each ? textOf(each) : ""))
      .join(" ")
      .trim();
  const field = node as HTMLInputElement;
  return (
    textOfAll(
      attribute("aria-labelledby")
        .split(/\s+/, 8)
        .map((id) => (node.getRootNode() as Document | ShadowRoot).getElementById(id)),
    ) ||
    attribute("aria-label") ||
    textOfAll(labelsOf(node)) ||
    attribute("alt") ||
    (NAMED_BY_CONTENT.test(roleOf(node) ?? "") && (textOf(node) || (roleOf(node) === "button" && field.value))) ||
    attribute("title") ||
    attribute("placeholder")
  );
}
