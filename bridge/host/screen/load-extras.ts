// Keeps extras.ts out of the way of the first paint, and the features that few hosts use out of extras.ts.
import { missingPart } from "./missing.js";

/** Loads a part once for the page. A load that failed is tried again. */
function once<Part>(load: () => Promise<Part>): () => Promise<Part> {
  let loading: Promise<Part> | undefined;
  return () =>
    (loading ??= load().catch((cause: unknown) => {
      loading = undefined;
      throw missingPart(cause);
    }));
}

/** Set once it has loaded. */
export let extras: typeof import("./extras.js") | undefined;

export const loadExtras = once(async () => (extras = await import("./extras.js")));
export const loadReplies = once(() => import("./reply/index.js"));
export const loadLook = once(() => import("./look/index.js"));
export const loadExport = once(() => import("./export/index.js"));
