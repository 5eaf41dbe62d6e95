// The screen as an SVG image that holds all it needs. The frame's policy may let no image load, so the host draws it.
import { createContext, domToForeignObjectSvg } from "modern-screenshot";
import {
  adopt,
  adopted,
  beforePaint,
  fonts,
  frame,
  later,
  parentOf,
  resolve,
  scrollWithinFrame,
} from "../../guest/frame/core.js";
import { over, parseColor } from "../../guest/frame/theme/colors.js";
import type { Rect } from "../../protocol/inspect.js";
import { type LookMethods, type Picture, PICTURE_LIMITS } from "../../protocol/look.js";
import { pageColor } from "../findings/colors.js";
import { CLEAR, mend } from "./mend.js";

/** What XML has no way to hold. */
// oxlint-disable-next-line no-control-regex
const UNWRITABLE = /[\0-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

export const picture: LookMethods["picture"] = async ({ target, fullPage }) => {
  const node = target === undefined ? undefined : resolve(target)?.node;
  if (target !== undefined && !node) return null;
  if (document.body.getElementsByTagName("*").length > PICTURE_LIMITS.elements)
    throw new Error(`A screenshot takes at most ${PICTURE_LIMITS.elements} elements.`);
  const places: [Element, number, number][] = [];
  for (let above = parentOf(node); above; above = parentOf(above))
    places.push([above, above.scrollLeft, above.scrollTop]);
  frame.copies = (frame.copies ?? 0) + 1;
  try {
    if (node) scrollWithinFrame(node as HTMLElement, { block: "nearest", inline: "nearest", behavior: "instant" });
    const box = node?.getBoundingClientRect();
    const isWhole = box ? box.height > innerHeight || box.width > innerWidth : fullPage;
    const { scrollWidth, scrollHeight } = document.documentElement;
    const view = isWhole
      ? { x: 0, y: 0, width: Math.max(scrollWidth, innerWidth), height: Math.max(scrollHeight, innerHeight) }
      : { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight };
    const { width, height } = box ?? view;
    const crop = { x: box ? box.x + scrollX - view.x : 0, y: box ? box.y + scrollY - view.y : 0, width, height };
    return { ...(await draw(view, isWhole)), crop };
  } finally {
    for (const [above, left, top] of places) above.scrollTo({ left, top, behavior: "instant" });
    // The browser tells of a refused image in a later task.
    later(() => frame.copies!--, 500);
  }
};

async function draw(view: Rect, isWhole: boolean): Promise<Omit<Picture, "crop">> {
  // WebGL keeps its picture only until the frame in which it drew has ended.
  await new Promise<unknown>((go) => (beforePaint(go), later(() => go(0), 200)));
  const canvases = new Map(Array.from(document.querySelectorAll("canvas"), (it) => [it, it.toDataURL()]));
  const root = document.documentElement;
  const families = new Set<string>();
  /** The library says which node it is about to copy, and then which copy it has finished. */
  const open: Node[] = [root];
  const blank = adopt(document.createElement("div"));
  blank.style.cssText = "all:initial;display:none";
  const body = blank.attachShadow({ mode: "closed" });
  root.append(blank);
  try {
    const context = await createContext(root, {
      width: view.width,
      height: view.height,
      font: false,
      timeout: 500,
      features: { copyScrollbar: false },
      fetchFn: async (url) => (url.startsWith("blob:") ? asDataUrl(await (await fetch(url)).blob()) : CLEAR),
      filter(node) {
        const isLeftOut =
          adopted.has(node) ||
          (node instanceof Element &&
            (node.matches("head,iframe") || getComputedStyle(node).display === "none") &&
            !node.closest("svg,select"));
        if (node instanceof Element && !isLeftOut) open.push(node);
        return !isLeftOut && (node instanceof Element || node instanceof Text);
      },
      onCloneEachNode(copy) {
        const original = open.pop();
        if (!(original instanceof Element) || !(copy instanceof Element)) return;
        mend(original, copy as HTMLElement, { view, isWhole, canvases });
        for (const pseudo of [null, "::before"]) families.add(getComputedStyle(original, pseudo).fontFamily);
      },
    });
    // It would read the browser's own styles in a new frame. A shadow root is as free of the screen's.
    const makers = {
      createElement: document.createElement.bind(document),
      createElementNS: document.createElementNS.bind(document),
    };
    context.sandbox = {
      contentWindow: { document: { ...makers, body }, getComputedStyle: getComputedStyle.bind(self) },
    } as never;
    const svg = await domToForeignObjectSvg(context);
    svg.append(
      Object.assign(document.createElementNS(svg.namespaceURI, "style"), {
        textContent: await facesOf([...families].join()),
      }),
    );
    const ground = over(parseColor(getComputedStyle(document.body).backgroundColor), pageColor());
    const background = `rgb(${ground
      .slice(0, 3)
      .map((it) => Math.round(it * 255))
      .join()})`;
    return { svg: new XMLSerializer().serializeToString(svg).replace(UNWRITABLE, ""), background };
  } finally {
    blank.remove();
  }
}

function asDataUrl(blob: Blob): Promise<string> {
  return new Promise((done, fail) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result as string), onerror: fail });
    reader.readAsDataURL(blob);
  });
}

/** The rules of the fonts that are in use. */
async function facesOf(families: string): Promise<string> {
  const rules = Array.from(document.fonts as Iterable<FontFace>, async (face) => {
    const [content, family] = [fonts.get(face), face.family.replace(/["']/g, "")];
    if (!content || !families.includes(family)) return "";
    const url =
      typeof content === "string" ? `data:font/woff2;base64,${content}` : await asDataUrl(new Blob([content]));
    return `@font-face{font-family:"${family}";font-weight:${face.weight};font-style:${face.style};unicode-range:${face.unicodeRange};src:url(${url})}`;
  });
  return (await Promise.all(rules)).join("");
}
