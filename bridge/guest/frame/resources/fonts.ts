// The frame's policy lets no font load from an address, but one that is given as bytes needs none.

export interface Face {
  family: string;
  /** In the order of its `src`. */
  addresses: string[];
  descriptors: FontFaceDescriptors;
}

const FACES = /@font-face\s*\{[^}]*\}/g;

/** What each font was made from, which a screenshot needs again. */
export const fonts = new WeakMap<FontFace, string | ArrayBuffer>();

/** `content` is base64, or the bytes. */
export function addFont(
  family: string,
  content: string | ArrayBuffer,
  descriptors: FontFaceDescriptors,
): Promise<unknown> {
  const bytes = typeof content === "string" ? Uint8Array.from(atob(content), (sign) => sign.charCodeAt(0)) : content;
  const face = new FontFace(family, bytes, descriptors);
  fonts.set(face, content);
  document.fonts.add(face);
  // A file that is no font leaves the next family in its place.
  return face.load().catch(() => console.warn(`The file of the font "${family}" is not a font.`));
}

export function facesIn(css: string): Face[] {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css.match(FACES)?.join("") ?? "");
  return Array.from(sheet.cssRules as Iterable<CSSFontFaceRule>, ({ style }) => {
    const read = (name: string) => style.getPropertyValue(name) || undefined;
    const addresses = Array.from(read("src")?.matchAll(/url\("(.+?)"\)/g) ?? [], ([, address]) => address!);
    const descriptors = { weight: read("font-weight"), style: read("font-style"), unicodeRange: read("unicode-range") };
    return { family: read("font-family")?.replace(/["']/g, "") ?? "", addresses, descriptors };
  });
}

const added = new Set<string>();

/** Adds those of a sheet's fonts whose bytes are in the frame. */
export function loadFonts(css: string): Promise<unknown> {
  const loads = facesIn(css).map(async (face) => {
    const [address, key] = [face.addresses.find((each) => /^(blob|data):/.test(each)), JSON.stringify(face)];
    if (address && !added.has(key) && added.add(key))
      await addFont(face.family, await (await fetch(address)).arrayBuffer(), face.descriptors);
  });
  return Promise.allSettled(loads);
}

export const withoutFonts = (css: string) => css.replace(FACES, "");
