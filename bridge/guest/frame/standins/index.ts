// Stand-ins for the browser features that a sandboxed frame lacks. The browser's own policy keeps code in
// whether or not it undoes them; only `markup.ts` and `history.ts` also close something that no policy covers.
import type { Kernel } from "../../../protocol/guest.js";
import { installClipboard } from "./clipboard.js";
import { installDialogs } from "./dialogs.js";
import { installFocus } from "./focus.js";
import { installForms } from "./forms.js";
import { installHistory } from "./history.js";
import { installImages } from "./images.js";
import { installLinks } from "./links.js";
import { installLocation } from "./location.js";
import { guardMarkup } from "./markup.js";
import { installNetwork } from "./network.js";
import { installObservers } from "./observers.js";
import { watchPerson } from "./person.js";
import { installScrolling } from "./scrolling.js";
import { installStorage } from "./storage.js";
import { explainWithheld } from "./withheld.js";
import { installWorkers } from "./workers.js";

/** Runs once at boot, before any library. */
export function installStandins(kernel: Kernel): void {
  guardMarkup(kernel);
  explainWithheld(kernel);
  watchPerson();
  installFocus();
  installScrolling();
  installObservers();
  installHistory(kernel);
  const read = installNetwork(kernel);
  installLocation(installLinks(kernel, read));
  installWorkers(kernel, read);
  installForms(kernel);
  installStorage();
  installClipboard(kernel);
  installDialogs(kernel);
  installImages(kernel);
}
