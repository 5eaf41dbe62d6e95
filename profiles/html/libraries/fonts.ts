// The frame's policy lets no font load from a URL, but one that is given as bytes needs none.

/** `faces` are the families that a style sheet declared this file under. */
export function addFont(base64: string, faces: [family: string, descriptors: FontFaceDescriptors][]): void {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  for (const [family, descriptors] of faces) document.fonts.add(new FontFace(family, bytes, descriptors));
}
