// Serves a project's files to its own screen: an address such as `/logo.png` leads to `public/logo.png`.
import type { Program } from "../../../bridge/protocol/project.js";
import { kernel } from "./frame.js";

const ADDRESSED = /^(img|image|source|video|audio|track|input)$/;
const URLS = /url\(\s*(["']?)([^"')]+)\1\s*\)/g;

let find: (path: string) => string | undefined = () => undefined;
let isInstalled = false;
/** The fonts that have been added, by all that their rules say. */
const fonts = new Set<string>();

export function serveAssets({ project, assetUrl }: Program): void {
  if (!project) return;
  const { root } = project;
  find = (path) => assetUrl(`${root}public/${path}`) ?? assetUrl(path) ?? assetUrl(root + path);
  if (!isInstalled) install();
  isInstalled = true;
}

/** The address of the file that a path names, or else the path. */
function locate(address: string): string {
  if (/^(#|\/\/|[a-z][\w+.-]*:|$)/i.test(address)) return address;
  try {
    return find(decodeURIComponent(new URL(address, "https://app.invalid/").pathname.slice(1))) ?? address;
  } catch {
    return address;
  }
}

export function locateInCss(css: string): string {
  return css.replace(URLS, (written, _, address: string) =>
    locate(address) === address ? written : `url("${locate(address)}")`,
  );
}

/** The frame's policy lets no font load from an address, but one that is given as bytes needs none. */
export function loadFonts(css: string): Promise<unknown> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css.match(/@font-face\s*\{[^}]*\}/g)?.join("") ?? "");
  const loads = Array.from(sheet.cssRules as Iterable<CSSFontFaceRule>, async ({ style, cssText }) => {
    const address = /"((?:blob|data):[^"]+)"/.exec(style.getPropertyValue("src"))?.[1];
    if (!address || fonts.has(cssText)) return;
    fonts.add(cssText);
    const read = (name: string) => style.getPropertyValue(name) || undefined;
    const descriptors = { weight: read("font-weight"), style: read("font-style"), unicodeRange: read("unicode-range") };
    const bytes = await (await fetch(address)).arrayBuffer();
    document.fonts.add(await new FontFace(read("font-family")!.replace(/["']/g, ""), bytes, descriptors).load());
  });
  return Promise.allSettled(loads);
}

function locateAttribute(element: Element, name: string, value: string): string {
  if (name === "style") return value.includes("url(") ? locateInCss(value) : value;
  if (!ADDRESSED.test(element.localName)) return value;
  if (/^srcset$/i.test(name) && !value.includes("data:")) return value.replace(/(?<=^\s*|,\s*)[^\s,]+/g, locate);
  return /^(src|poster|(xlink:)?href)$/.test(name) ? locate(value) : value;
}

function install(): void {
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    setAttribute.call(this, name, locateAttribute(this, name, `${value}`));
  };
  const properties = [
    [HTMLImageElement, "src"],
    [HTMLImageElement, "srcset"],
    [HTMLMediaElement, "src"],
  ] as const;
  for (const [{ prototype }, name] of properties) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, name)!;
    Object.defineProperty(prototype, name, {
      set(this: Element, value: string) {
        set!.call(this, locateAttribute(this, name, `${value}`));
      },
    });
  }
  self.Audio = new Proxy(Audio, { construct: (Native, [src]: [string?]) => new Native(src && locate(`${src}`)) });
  const offline = fetch;
  self.fetch = (input, init) => offline(typeof input === "string" ? locate(input) : input, init);

  // A style's properties, and markup that is written as text, are seen before the next paint.
  const mend = (element: Element) => {
    for (const { name, value } of element.attributes) {
      if (locateAttribute(element, name, value) !== value) element.setAttribute(name, value);
    }
  };
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") mend(target as Element);
      for (const node of addedNodes) {
        if (node instanceof Element) [node, ...node.querySelectorAll("[style*='url('],[src^='/'],image")].forEach(mend);
      }
    }
  });
  kernel.adopt(observer).observe(document, { subtree: true, childList: true, attributeFilter: ["style"] });
}
