// An image that cannot load is drawn as a neutral box, as large as its address says that it is. This takes style
// rules alone, so it needs no `inlineSources` and leaves the element as its author wrote it.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn } from "./tools.js";

/** Addresses that never stood for a particular picture. */
export const PLACEHOLDER = /placeho|picsum|dummyimage|fakeimg|loremflickr|placekitten|pravatar/i;

const GREY = "#9ca3af59";
// The content hides the broken-image icon. WebKit still draws the alt text, so that is made transparent.
const BOX = `content:linear-gradient(#0000,#0000);background-color:${GREY};color:#0000;contain:size`;
const OUTSIDE = `img[src]:not([src^="data:"],[src^="blob:"])`;

export function installImages(kernel: Kernel): void {
  const backgrounds = `:where([style*=background][style*="url("]:not([style*="data:"],[style*="blob:"]))`;
  const base = `:where(${OUTSIDE}){${BOX}}${backgrounds}{background-color:${GREY}}`;
  const style = addOwn(kernel, "style", { textContent: base });
  const sized = new Set<string>();
  const size = (image: Element) => {
    // The start is enough to tell one data: URL from another.
    const address = image.getAttribute("src")?.slice(0, 500);
    if (!address) return;
    let selector = `img[src${address.length < 500 ? "" : "^"}="${CSS.escape(address)}"]`;
    let [width, height] = ["width", "height"].map((name) => Number(image.getAttribute(name)));
    if (width && height) selector += `[width="${width}"][height="${height}"]`;
    else [width, height] = sizeIn(address);
    if (sized.has(selector)) return;
    sized.add(selector);
    const rule = `${BOX};contain-intrinsic-size:${width}px ${height}px;aspect-ratio:${width}/${height}`;
    style.sheet?.insertRule(`:where(${selector}){${rule}}`, style.sheet.cssRules.length);
  };
  const { images } = document;
  const sizeAll = () => {
    for (const image of images) if (image.matches(OUTSIDE)) size(image);
  };
  new MutationObserver(sizeAll).observe(document, { subtree: true, childList: true, attributeFilter: ["src"] });
  kernel.use({ committed: sizeAll });

  const failed = new WeakMap<Element, string>();
  const onError = (event: Event) => {
    const image = event.target;
    if (!(image instanceof HTMLImageElement)) return;
    size(image);
    const isPlaceholder = PLACEHOLDER.test(image.src);
    // A handler that falls back to another address would otherwise be called for ever.
    if (isPlaceholder || failed.get(image) === image.src) event.stopImmediatePropagation();
    if (isPlaceholder) image.dispatchEvent(new Event("load"));
    failed.set(image, image.src);
  };
  addEventListener("error", onError, true);
}

/** `/api/placeholder/400/320`, `/600x400.png`, `?height=80&width=200`, `/150`; and 400 by 300 if it does not say. */
function sizeIn(address: string): [number, number] {
  const number = (pattern: RegExp) => Number(pattern.exec(address)?.[1]);
  const isPlaceholder = PLACEHOLDER.test(address);
  const pair = (isPlaceholder ? /\/(\d{1,4})[x/](\d{1,4})(?!\d|\/\d{1,4}(\?|$))/ : /\D(\d{2,4})x(\d{2,4})\b/).exec(
    address,
  );
  if (pair) return [Number(pair[1]), Number(pair[2])];
  const width = number(/[?&]w(?:idth)?=(\d+)/);
  const height = number(/[?&]h(?:eight)?=(\d+)/);
  if (width || height) return [width || (height * 4) / 3, height || (width * 3) / 4];
  const side = number(/[?&]s(?:ize)?=(\d+)/) || (isPlaceholder && number(/\/(\d{1,4})\b(?!.*\/\d{1,4}\b)/));
  return side ? [side, side] : [400, 300];
}
