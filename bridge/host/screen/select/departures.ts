// A menu that is open in the frame outlasts a person's press on the host page, which may turn selection mode on.
// guest/frame/select/popups.ts holds it open, and this tells the frame when the press has led to nothing of the kind.
import { ignore } from "../../tasks.js";
import type { Connection } from "../link/connection.js";
import { loadExtras } from "../load-extras.js";

/** How long after a press the host has to turn selection mode on. */
const GRACE_MS = 1000;

/** Returns the function that stops it. The frame hears of no press but the one that takes the focus from it. */
export function watchDepartures(page: Document, connect: () => Connection): () => void {
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  let isLeaving = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const press = () => {
    const { iframe } = connect();
    isLeaving ||= (iframe.getRootNode() as Document | ShadowRoot).activeElement === iframe;
  };
  const lift = () => {
    if (!isLeaving) return;
    isLeaving = false;
    clearTimeout(timer);
    // A call of `setSelectionMode` may be waiting for the extras, and has to come first.
    timer = setTimeout(() => loadExtras().then(() => connect().tell("departed"), ignore), GRACE_MS);
  };
  page.addEventListener("pointerdown", press, options);
  page.addEventListener("pointerup", lift, options);
  page.addEventListener("pointercancel", lift, options);
  return () => {
    watching.abort();
    clearTimeout(timer);
  };
}
