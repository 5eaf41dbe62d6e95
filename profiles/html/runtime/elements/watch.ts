// Sees each element that a script makes, as early as it can, to give it a site and to bring its handlers to life.
import { imageAt } from "../markup/files.js";
import { kernel } from "../page.js";
import { noteCreated, noteInserted, setAddress } from "../scripts/added.js";
import { bindHandlers } from "../scripts/handlers.js";
import { elementsIn, wrap, wrapSetter } from "../tools.js";
import { noteMade } from "./stamps.js";

type Method = (this: Node, ...args: unknown[]) => Node;

const seen = new WeakSet<Element>();
const observer = kernel.adopt(new MutationObserver(absorb));
/** How often something has been put into the body. */
let insertions = 0;

export function watchElements(): void {
  takeIn(document.documentElement);
  observe(document);
  wrap(Element.prototype, "attachShadow", (attach) => {
    return function (this: Element, options: ShadowRootInit) {
      return observe(attach.call(this, options));
    };
  });

  const making = (make: unknown) =>
    function (this: Node, ...args: unknown[]) {
      return takeInNew((make as Method).apply(this, args));
    };
  for (const name of ["createElement", "createElementNS"] as const) {
    wrap(Document.prototype, name, (create) => {
      return function (this: Node, ...args: unknown[]) {
        const element = (create as Method).apply(this, args) as Element;
        noteMade(element);
        noteCreated(element);
        return element;
      };
    });
  }
  wrap(Document.prototype, "importNode", making);
  wrap(Node.prototype, "cloneNode", making);
  wrap(Range.prototype, "createContextualFragment", making);

  for (const prototype of [Element.prototype, ShadowRoot.prototype]) {
    wrapSetter<Element | ShadowRoot>(prototype, "innerHTML", (target, html, set) => {
      set(html);
      for (const child of (target instanceof HTMLTemplateElement ? target.content : target).children) takeInNew(child);
    });
  }
  wrapSetter(Element.prototype, "outerHTML", (target, html, set) => {
    between(target.parentNode, target.previousSibling, target.nextSibling, () => set(html));
  });
  const inserting = (insert: Element["insertAdjacentHTML"]) =>
    function (this: Element, where: InsertPosition, html: string) {
      const gaps: Record<string, [Node | null, Node | null, Node | null]> = {
        beforebegin: [this.parentNode, this.previousSibling, this],
        afterbegin: [this, null, this.firstChild],
        beforeend: [this, this.lastChild, null],
        afterend: [this.parentNode, this, this.nextSibling],
      };
      between(...(gaps[String(where).toLowerCase()] ?? [null, null, null]), () => insert.call(this, where, html));
    };
  wrap(Element.prototype, "insertAdjacentHTML", inserting);

  wrap(Element.prototype, "setAttribute", (set) => {
    return function (this: Element, name: string, value: string) {
      if (name === "src" && setAddress(this, value)) return;
      set.call(this, name, name === "src" && this instanceof HTMLImageElement ? imageAt(`${value}`) : value);
      if (/^on/i.test(name)) bindHandlers(this, name.toLowerCase());
    };
  });
  wrapSetter(HTMLImageElement.prototype, "src", (_, address, set) => set(imageAt(`${address}`)));
  wrapSetter(HTMLScriptElement.prototype, "src", (script, address, set) => setAddress(script, address) || set(address));
}

/** How often something has been put into the body so far. */
export function countInsertions(): number {
  absorb(observer.takeRecords());
  return insertions;
}

function observe<Root extends Node>(root: Root): Root {
  observer.observe(root, { subtree: true, childList: true });
  return root;
}

function absorb(records: MutationRecord[]): void {
  for (const { target, addedNodes } of records) {
    for (const node of addedNodes) {
      if (!/^(script|style|link)$/i.test(node.nodeName) && document.body?.contains(target)) insertions++;
      takeIn(node).forEach(noteInserted);
    }
  }
}

/** Takes in what `insert` puts between two children of a parent. */
function between(parent: Node | null, previous: Node | null, next: Node | null, insert: () => void): void {
  insert();
  let node = previous ? previous.nextSibling : parent?.firstChild;
  for (; node && node !== next; node = node.nextSibling) takeInNew(node);
}

function takeInNew(node: Node): Node {
  noteMade(node);
  takeIn(node);
  return node;
}

function takeIn(node: Node): Element[] {
  const elements = elementsIn(node);
  for (const element of elements) {
    // Nothing in a template's document can have a handler.
    if (seen.has(element) || element.ownerDocument !== document) continue;
    seen.add(element);
    bindHandlers(element);
    const address = element instanceof HTMLImageElement && element.getAttribute("src");
    if (address && imageAt(address) !== address) element.setAttribute("src", address);
  }
  return elements;
}
