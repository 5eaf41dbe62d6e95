import type { Theme } from "../../../protocol/guest.js";
import { ignore } from "../../tasks.js";
import type { Connection } from "../link/connection.js";
import { sleep } from "../link/waiting.js";
import { extras, loadExtras } from "../load-extras.js";
import type { Parts } from "../parts.js";

/** How long an edit waits for the extras. */
const EXTRAS_MS = 1000;

/** Sends the frame its extras, if the next render is to wait for them. */
export async function equip({ revisions, settings }: Parts, connection: Connection): Promise<void> {
  // A call that had to wait for them would be lost if its screen closed meanwhile.
  if (settings.registry.list().length) await loadExtras();
  else if (isMeasured(settings.theme)) await loadExtras().catch(ignore);
  else if (!revisions.current && !revisions.draft) return;
  // Without them a frame still shows an edit, but may lose a person's place.
  else if (!extras) await Promise.race([loadExtras().catch(ignore), sleep(EXTRAS_MS)]);
  extras?.extend(connection);
}

/** Whether the frame may have to judge a screen's colours under this theme, which it does with its extras. */
export function isMeasured(theme: Theme | undefined): boolean {
  return !!(theme?.mode === "dark" || theme?.force || theme?.tokens?.background);
}
