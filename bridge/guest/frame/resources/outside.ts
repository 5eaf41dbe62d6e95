// Images, media, fonts and style sheets from outside, through the host's `resources.load`.
import { ENDPOINT_CLOSED, type RpcError } from "../../../protocol/errors.js";
import type { Kernel } from "../../../protocol/guest.js";
import { LOAD_RESOURCE, type Piece } from "../../../protocol/ready-made.js";
import { addStyle, adopt, facesIn, frame, later, locateInCss, withoutFonts } from "../core.js";
import { streamOf } from "./bodies.js";
import type { Face } from "./fonts.js";

const OUTSIDE = /^(https?:)?\/\/(?!app\.invalid)/i;
/** Wherever they stand in a source, no `@import` or `<link>` reaches the network, so the text is asked. */
const IMPORTS = /@import\s*(?:url\(\s*)?["']?((?:https?:)?\/\/[^"')\s]+)/g;
const LINKS = /<link\b(?=[^>]{0,2000}stylesheet)[^>]{0,2000}?href=\{?["'`]((?:https?:)?\/\/[^"'`]+)/gi;

/** A blob's address once it has loaded, and null if it was refused. */
const loads = new Map<string, Promise<unknown> | string | null>();
const sheets = new Map<string, Promise<HTMLStyleElement | undefined>>();
/** The faces that no text has needed yet. A family for many scripts has a file for each. */
const faces = new Map<string, Face | null>();
let kernel: Kernel;
let named = new Set<string>();

export function serveResources(given: Kernel): void {
  kernel = given;
  kernel.locateWith((address) => (OUTSIDE.test(address) ? (load(address) ?? undefined) : undefined));
  let isDue = false;
  const soon = () => void (isDue ||= !!later(() => ((isDue = false), look())));
  kernel.use({ committed: () => (follow(true), soon()) });
  adopt(new MutationObserver(soon)).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class"],
  });
  if (frame.visible) follow(false);
  soon();
}

/** Starts on what the source on the screen names. An address that was refused may stand whole in this one. */
function follow(isNew: boolean): void {
  const revision = frame.loading ?? frame.visible!;
  if (revision.partial) return;
  for (const [address, state] of loads) if (isNew && state === null) loads.delete(address);
  const texts = revision.source.list.map(({ text }) => text);
  named = new Set(
    texts.flatMap((text) =>
      [...text.matchAll(IMPORTS), ...text.matchAll(LINKS)].map(([, address]) => address!.replaceAll("&amp;", "&")),
    ),
  );
  named.forEach(loadSheet);
  for (const [address, sheet] of sheets) void sheet.then((style) => style && (style.disabled = !named.has(address)));
  // An element that an earlier revision, or a stream, has left without its bytes.
  for (const element of document.querySelectorAll("[src*='//'],[style*='//']"))
    for (const name of ["src", "style"])
      if (element.getAttribute(name)?.includes("//") && !element.getAttribute(name)!.startsWith("blob:"))
        element.setAttribute(name, element.getAttribute(name)!);
}

function load(address: string, isQuiet = false): Promise<unknown> | string | null {
  const url = address.replace(/^\/\//, "https://");
  if (loads.has(url)) return loads.get(url)!;
  if (!kernel.granted(LOAD_RESOURCE) || (frame.loading ?? frame.visible)?.partial) return null;
  const fetching = async () => {
    // From a task of its own, so that the call is the screen's and outlasts the effect that caused it.
    await new Promise((done) => later(() => done(0)));
    const first = (await kernel.invoke(LOAD_RESOURCE, { url })) as Piece & { type: string };
    const response = new Response(streamOf(kernel, LOAD_RESOURCE, first), { headers: { "content-type": first.type } });
    loads.set(url, URL.createObjectURL(await response.blob()));
  };
  const loading = fetching().catch(({ code, message }: RpcError) => {
    loads.set(url, null);
    // A font has its fallback, and a placeholder its box.
    if (code === ENDPOINT_CLOSED || ((isQuiet || /placeho|picsum/.test(url)) && message.includes("not among"))) return;
    kernel.report("blocked", `${url.slice(0, 200)} was not loaded: ${message}`);
  });
  loads.set(url, loading);
  return loading;
}

async function read(address: string): Promise<Response | undefined> {
  await load(address, true);
  const url = load(address, true);
  return typeof url === "string" ? fetch(url) : undefined;
}

function loadSheet(address: string): void {
  if (sheets.has(address)) return;
  const textOf = async (from: string, depth: number): Promise<string> => {
    const css = (await (await read(from))?.text()) ?? "";
    const imported =
      depth < 3 ? await Promise.all(Array.from(css.matchAll(IMPORTS), ([, inner]) => textOf(inner!, depth + 1))) : [];
    return imported.join("") + css.replace(/@import\s*(url\([^)]*\)|"[^"]*"|'[^']*')[^;]*;/g, "");
  };
  const adding = textOf(address, 0).then((css) => {
    if (!css) return void sheets.delete(address);
    facesIn(css).forEach(note);
    const style = addStyle(withoutFonts(css));
    // Before the source's own styles, and after the profile's.
    if (frame.pages) document.head.prepend(style);
    return (look(), style);
  });
  sheets.set(address, adding);
}

function note(face: Face): void {
  const key = JSON.stringify(face);
  if (!faces.has(key) && face.addresses.some((address) => OUTSIDE.test(address))) faces.set(key, face);
}

/** How many rules each sheet had when it was last gone through. */
const counted = new WeakMap<CSSStyleSheet, number>();

function look(): void {
  if ((frame.loading ?? frame.visible)?.partial) return;
  for (const link of document.querySelectorAll("link[rel=stylesheet][href*='//']")) {
    named.add(link.getAttribute("href")!);
    loadSheet(link.getAttribute("href")!);
  }
  for (const sheet of document.styleSheets) {
    if (counted.get(sheet) !== sheet.cssRules.length) mendRules(sheet.cssRules);
    counted.set(sheet, sheet.cssRules.length);
  }
  const waiting = [...faces].filter(([, face]) => face) as [string, Face][];
  const signs = waiting.length
    ? Array.from(new Set(`a${document.body.textContent}`), (sign) => sign.codePointAt(0)!)
    : [];
  for (const [key, { family, addresses, descriptors }] of waiting) {
    if (!covers(descriptors.unicodeRange, signs)) continue;
    faces.set(key, null);
    const outside = addresses.filter((address) => OUTSIDE.test(address));
    const add = async (response?: Response) =>
      response && kernel.addFont(family, await response.arrayBuffer(), descriptors);
    void read(
      outside.find((address) => address.includes(".woff2")) ??
        outside.find((address) => !address.includes(".eot")) ??
        outside[0]!,
    ).then(add);
  }
}

function mendRules(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (!/url\("(https?:)?\/\//.test(rule.cssText)) continue;
    if (rule instanceof CSSFontFaceRule) facesIn(rule.cssText).forEach(note);
    else if (rule instanceof CSSStyleRule) mendStyle(rule.style, true);
    if ("cssRules" in rule) mendRules(rule.cssRules as CSSRuleList);
  }
}

function mendStyle(style: CSSStyleDeclaration, mayWait: boolean): void {
  const pending: Promise<unknown>[] = [];
  const located = locateInCss(style.cssText, pending);
  if (located !== style.cssText) style.cssText = located;
  if (pending.length && mayWait) void Promise.all(pending).then(() => mendStyle(style, false));
}

function covers(range: string | undefined, signs: number[]): boolean {
  return (range ?? "U+0-10FFFF").split(",").some((part) => {
    const [from, to = from] = part
      .trim()
      .slice(2)
      .split("-")
      .map((hex) => parseInt(hex, 16)) as [number, number?];
    return signs.some((sign) => sign >= from && sign <= to);
  });
}
