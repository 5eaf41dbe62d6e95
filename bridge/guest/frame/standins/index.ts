// Stand-ins for the browser features that a sandboxed frame lacks. The browser's own policy keeps code in
// whether or not it undoes them; only `markup.ts` and `history.ts` also close something that no policy covers.
import type { Kernel } from "../../../protocol/guest.js";
import { installClipboard } from "./clipboard.js";
import { installDialogs } from "./dialogs.js";
import { installForms } from "./forms.js";
import { installHistory } from "./history.js";
import { installImages } from "./images.js";
import { installLinks } from "./links.js";
import { guardMarkup } from "./markup.js";
import { installNetwork } from "./network.js";
import { installStorage } from "./storage.js";
import { explainWithheld } from "./withheld.js";

/** Runs once at boot, before any library. */
export function installStandins(kernel: Kernel): void {
  guardMarkup(kernel);
  explainWithheld(kernel);
  installLinks(kernel, installHistory(), installNetwork(kernel));
  installForms(kernel);
  installStorage();
  installClipboard(kernel);
  installDialogs(kernel);
  installImages(kernel);
}
