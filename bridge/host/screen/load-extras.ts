// Keeps extras.ts out of the way of the first paint.
import { missingPart } from "./missing.js";

type Extras = typeof import("./extras.js");

/** Set once it has loaded. */
export let extras: Extras | undefined;
let loading: Promise<Extras> | undefined;

/** Loads it once for the page. A load that failed is tried again. */
export function loadExtras(): Promise<Extras> {
  return (loading ??= import("./extras.js").then(
    (loaded) => (extras = loaded),
    (cause: unknown) => {
      loading = undefined;
      throw missingPart(cause);
    },
  ));
}
