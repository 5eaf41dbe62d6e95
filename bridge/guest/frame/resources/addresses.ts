// Leads the addresses of images and media to bytes in the frame: a project's own files, and what the host has fetched.
import type { Locator } from "../../../protocol/guest.js";
import { adopt } from "../state.js";

const ADDRESSED = /^(img|image|source|video|audio|track|input)$/;
const URLS = /url\(\s*(?:"([^"]+)"|'([^']+)'|([^"')]+))\s*\)/g;

const locators: Locator[] = [];
/** Each element's attributes that wait for their bytes, as they were written. */
const waiting = new WeakMap<Element, Map<string, string>>();

export function locateWith(locator: Locator): void {
  if (locators.push(locator) === 1) install();
}

/** `pending` gets what has to settle before the answer is final. */
function locate(address: string, pending?: Promise<unknown>[]): string {
  for (const locator of locators) {
    const found = locator(address.trim());
    if (typeof found === "string") return found;
    if (found) pending?.push(found);
  }
  return address;
}

export function locateInCss(css: string, pending?: Promise<unknown>[]): string {
  return css.replace(URLS, (written, a?: string, b?: string, c?: string) => {
    const found = locate(a ?? b ?? c!, pending);
    return found === (a ?? b ?? c) ? written : `url("${found}")`;
  });
}

function locateAttribute({ localName }: Element, name: string, value: string, pending: Promise<unknown>[]): string {
  if (name === "style") return value.includes("url(") ? locateInCss(value, pending) : value;
  if (!ADDRESSED.test(localName)) return value;
  if (/^srcset$/i.test(name) && !value.includes("data:"))
    return value.replace(/(?<=^\s*|,\s+)\S*[^\s,]/g, (one) => locate(one, pending));
  return /^(src|poster|(xlink:)?href)$/.test(name) ? locate(value, pending) : value;
}

/** An attribute that waits is left unset meanwhile, so that no `error` comes before its `load`. */
function write(element: Element, name: string, value: string, set: (located: string) => void): void {
  const pending: Promise<unknown>[] = [];
  const located = locateAttribute(element, name, value, pending);
  waiting.get(element)?.delete(name);
  if (!pending.length || name === "style") set(located);
  if (!pending.length) return;
  if (name !== "style") element.removeAttribute(name);
  const own = waiting.get(element) ?? waiting.set(element, new Map()).get(element)!;
  own.set(name, value);
  void Promise.all(pending).then(() => {
    if (own.get(name) !== value) return;
    own.delete(name);
    if (name === "style") return mend(element);
    set(locateAttribute(element, name, value, []));
    if (element.parentNode instanceof HTMLMediaElement && element.localName === "source") element.parentNode.load();
  });
}

/** For what the browser's parser, or a style's property, has set. */
function mend(element: Element): void {
  for (const attribute of Array.from(element.attributes)) {
    const [{ name, value, namespaceURI }, pending] = [attribute, [] as Promise<unknown>[]];
    if (
      locateAttribute(element, name, value, pending) === value &&
      (!pending.length || waiting.get(element)?.get(name) === value)
    )
      continue;
    write(
      element,
      name,
      value,
      (located) => element.getAttribute(name) === located || element.setAttributeNS(namespaceURI, name, located),
    );
  }
}

function install(): void {
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    write(this, name, `${value}`, (located) => setAttribute.call(this, name, located));
  };
  const properties = [
    [HTMLImageElement, "src"],
    [HTMLImageElement, "srcset"],
    [HTMLMediaElement, "src"],
  ] as const;
  for (const [{ prototype }, name] of properties) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, name)!;
    Object.defineProperty(prototype, name, {
      get(this: Element) {
        return waiting.get(this)?.get(name) ?? get!.call(this);
      },
      set(this: Element, value: string) {
        write(this, name, `${value}`, (located) => set!.call(this, located));
      },
    });
  }
  const { get: isComplete } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "complete")!;
  Object.defineProperty(HTMLImageElement.prototype, "complete", {
    get(this: Element) {
      return !waiting.get(this)?.has("src") && isComplete!.call(this);
    },
  });
  self.Audio = new Proxy(Audio, {
    construct: (Native, [src]: [string?]) => Object.assign(new Native(), src && { src }),
  });
  const plain = fetch;
  self.fetch = (input, init) => plain(typeof input === "string" && !input.includes("//") ? locate(input) : input, init);

  // These are seen before the next paint.
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") mend(target as Element);
      for (const node of addedNodes)
        if (node instanceof Element)
          [node, ...node.querySelectorAll("[style*='url('],[src],[poster],image")].forEach(mend);
    }
  });
  adopt(observer).observe(document, { subtree: true, childList: true, attributeFilter: ["style", "src"] });
}
