// Makes on the screen the changes between two texts of a page, and no others. What scripts have added, moved, removed or
// rewritten stays as they left it, and so does every node that the edit keeps, with its listeners.
import { STAMP } from "../elements/stamps.js";
import { patchAttributes } from "./attributes.js";
import { pair } from "./pair.js";
import { createTwin, twins } from "./twins.js";

type Pairs = Map<Node, Node>;

export function patch(before: Document, after: Document): void {
  findCopies(before);
  const pairs = pair(before, after);
  const kept = new Set(pairs.values());
  update(after.documentElement, pairs);
  // This comes last, since what is kept may have been inside what goes.
  for (const old of kept) {
    for (const child of old.childNodes) if (!kept.has(child)) (twins.get(child) as ChildNode | undefined)?.remove();
  }
}

/** Gives the twin of a new node, brought up to date. */
function update(node: Node, pairs: Pairs): Node | undefined {
  const old = pairs.get(node);
  const twin = old ? twins.get(old) : createTwin(node, false);
  if (!twin) return undefined;
  twins.set(node, twin);
  if (!(node instanceof Element)) {
    const isUntouched = twin.nodeValue === old?.nodeValue;
    if (isUntouched && old.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
    return twin;
  }
  if (old) patchAttributes(old as Element, node, twin as Element);
  if (node instanceof HTMLTemplateElement && old && (old as Element).innerHTML !== node.innerHTML) {
    (twin as HTMLTemplateElement).content.replaceChildren(node.content.cloneNode(true));
  }
  if (twin === document.documentElement) for (const child of node.children) update(child, pairs);
  else arrange(node, old, twin as Element, pairs);
  return twin;
}

/** Inserts the children that are new, and moves those that the edit has moved. */
function arrange(node: Element, old: Node | undefined, parent: Element, pairs: Pairs): void {
  const places = new Map<Node | undefined, number>(Array.from(old?.childNodes ?? [], (child, at) => [child, at]));
  const isInPlace = (child: Node) => twins.get(child)?.parentNode === parent;
  const first = Array.from(old?.childNodes ?? []).find(isInPlace);
  // What stood here to be replaced, such as "Loading", has been.
  const isTakenOver = !first && parent.hasChildNodes() && parent !== document.head;
  let previous: Node | undefined;
  let lastPlace = -1;
  for (const child of node.childNodes) {
    const twin = update(child, pairs);
    if (!twin) continue;
    const place = places.get(pairs.get(child)) ?? -1;
    const isWanted = pairs.has(child) ? !!twin.parentNode : !(isTakenOver && child instanceof Text);
    if (place > lastPlace) lastPlace = place;
    else if (isWanted) {
      const start = first ? twins.get(first)! : parent === document.head ? null : parent.firstChild;
      insert(parent, twin, previous ? previous.nextSibling : start);
    }
    if (twin.parentNode === parent) previous = twin;
  }
}

/** Where the browser can, a node that moves keeps its focus and its animations. */
function insert(parent: Element & { moveBefore?: Node["insertBefore"] }, node: Node, next: Node | null): void {
  if (node === next || node.contains(parent)) return;
  if (parent.moveBefore && parent.isConnected && node.isConnected) parent.moveBefore(node, next);
  else parent.insertBefore(node, next);
}

/** `innerHTML +=` puts copies in place of the twins, and so does a library of icons. They have the same stamps. */
function findCopies(written: Document): void {
  const lost = Array.from(written.querySelectorAll("*")).filter((element) => !twins.get(element)?.isConnected);
  const bearers = new Map<string | null, Element | undefined>();
  for (const element of lost.length ? document.querySelectorAll(`[${STAMP}]`) : []) {
    const stamp = element.getAttribute(STAMP);
    bearers.set(stamp, bearers.has(stamp) ? undefined : element);
  }
  for (const element of lost) {
    const copy = bearers.get(element.getAttribute(STAMP));
    if (copy) twins.set(element, copy);
  }
  for (const element of written.querySelectorAll("*")) findTexts(element);
}

function findTexts(element: Element): void {
  const parent = twins.get(element);
  let candidate = parent?.firstChild;
  for (const text of element.childNodes) {
    if (!(text instanceof Text) || twins.get(text)?.parentNode === parent) continue;
    while (candidate && !(candidate instanceof Text && candidate.data === text.data)) candidate = candidate.nextSibling;
    if (!candidate) return;
    twins.set(text, candidate);
    candidate = candidate.nextSibling;
  }
}
