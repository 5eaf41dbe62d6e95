// What is plainly wrong with how a screen looks. Each rule keeps silent where it cannot be sure.
import { entryOf, frame, PLACEHOLDER, placeOf, settleEntries } from "../../guest/frame/core.js";
import { FINDINGS, type GuestFinding, type LookMethods, MAX_FINDINGS } from "../../protocol/look.js";
import { childrenOf, CONTROL, isWithheld, nameOf, roleOf, squeeze, styleIfShown } from "../tree.js";
import { clippedBy, type Clip, clipOf, overflowOf } from "./boxes.js";
import { contrastOf, type Ground, groundOf, pageGround, paints } from "./colors.js";

/** Below this, text is hard to read at any size. Between it and WCAG's 4.5, it is often faint on purpose. */
const MIN_CONTRAST = 2.5;
/** A name can take a search of the document, so only so many instances of one site are asked for theirs. */
const NAMES_PER_SITE = 20;

/** What holds for everything inside an element. */
interface Around {
  ground: Ground;
  clip: Clip;
  isWithheld: boolean;
  /** An element around it has been blamed for the page's width, or keeps it from adding to that. */
  isContained: boolean;
}

export const findings: LookMethods["findings"] = () => {
  settleEntries();
  const search = new Search();
  search.visit(document.body, { ground: pageGround(), clip: {}, isWithheld: false, isContained: overflowOf() <= 0 });
  if (search.isBlank) search.add("blank", document.querySelector("[data-viv-id]") ?? document.body);
  return { revision: frame.visible?.id ?? 0, width: innerWidth, findings: [...search.found.values()] };
};

class Search {
  readonly found = new Map<string, GuestFinding>();
  isBlank = true;
  readonly #counts = new Map<string, number>();

  visit(node: Element, outer: Around): void {
    const style = styleIfShown(node);
    if (!style || style.opacity === "0") return;
    const box = node.getBoundingClientRect();
    // It is there for a screen reader alone.
    if (box.width <= 1 && box.height <= 1 && style.overflowX === "hidden") return;
    const around: Around = {
      ground: groundOf(node, style, outer.ground),
      clip: node === document.body ? outer.clip : clipOf(style, box, outer.clip),
      isWithheld: outer.isWithheld || isWithheld(node),
      isContained: outer.isContained || style.position === "fixed",
    };
    const beyond = overflowOf(box);
    if (!around.isContained && beyond > 0) this.add("overflow", node, "", beyond);
    around.isContained ||= beyond > 0 || (node !== document.body && style.overflowX !== "visible");
    if (this.isBlank && box.width > 1 && box.height > 1 && paints(node, style, box)) this.isBlank = false;

    if (node instanceof HTMLImageElement) this.#checkImage(node);
    if (!around.isWithheld) this.#checkName(node);
    for (const child of node.matches("select,textarea") ? [] : childrenOf(node)) {
      if (child instanceof Element) this.visit(child, around);
      else if (child instanceof Text && child.data.trim()) this.#checkText(child, node, style, around);
    }
  }

  add(code: GuestFinding["code"], node: Element, text = "", amount = 0): void {
    const place = placeOf(entryOf(node));
    const key = `${code} ${keyOf(node)}`;
    if (this.found.has(key) || !this.#isWithin(code, MAX_FINDINGS / FINDINGS.length)) return;
    const sites = (place ? [place.site, ...place.owners] : []).flatMap((it) => frame.visible?.source.siteOf(it) ?? []);
    this.found.set(key, { code, sites, tag: node.localName, text: squeeze(text).slice(0, 80), amount });
  }

  #isWithin(name: string, most: number): boolean {
    return this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1).get(name)! <= most;
  }

  #checkText(text: Text, node: Element, style: CSSStyleDeclaration, { ground, clip }: Around): void {
    this.isBlank = false;
    if (node instanceof SVGElement || !/[\p{L}\p{N}]/u.test(text.data)) return;
    const lost = clippedBy(text, style, clip);
    if (lost) this.add("clipped-text", node, node.textContent!, lost);
    const ratio = contrastOf(style, ground);
    if (ratio < MIN_CONTRAST && !node.closest(":disabled,[aria-disabled=true],[data-disabled]"))
      this.add("low-contrast", node, node.textContent!, ratio);
  }

  #checkImage(image: HTMLImageElement): void {
    const address = image.getAttribute("src") ?? "";
    // A placeholder is drawn as the grey box that it stands for.
    if (image.complete && !image.naturalWidth && !PLACEHOLDER.test(address)) this.add("broken-image", image, address);
  }

  #checkName(node: Element): void {
    if (!node.matches("a,button,input,select,textarea,img,[role]")) return;
    const role = roleOf(node) ?? "";
    // A list is known by the option that it shows.
    const isKnown = role === "listbox" || (role === "combobox" && !!node.textContent!.trim());
    // A library's slider is labelled as a whole, and not at its thumb.
    const isPart =
      role === "slider" && !!node.parentElement?.parentElement?.matches("[aria-label],[aria-labelledby],[id]");
    if (isKnown || isPart || !(CONTROL.test(role) || (node.localName === "img" && !node.hasAttribute("alt")))) return;
    if (this.#isWithin(keyOf(node), NAMES_PER_SITE) && !nameOf(node)) this.add("no-name", node, role);
  }
}

function keyOf(node: Element): string {
  const place = placeOf(entryOf(node));
  return `${place?.site} ${place?.owners[0]}`;
}
