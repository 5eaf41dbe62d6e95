import type { Kernel } from "../../../bridge/protocol/guest.js";

/** `faces` are the families that a style sheet declared this file under. */
export function addFont(base64: string, faces: [family: string, descriptors: FontFaceDescriptors][]): void {
  for (const [family, descriptors] of faces)
    void (require("vivarium/kernel") as Kernel).addFont(family, base64, descriptors);
}
