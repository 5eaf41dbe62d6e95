// Keeps late.ts out of the way of the first paint.
import { messageOf } from "../../protocol/errors.js";

export type Extras = typeof import("./late.js");

/** Set once it has loaded. */
export let extras: Extras | undefined;
let loading: Promise<Extras> | undefined;

/** Loads it once for the page. A load that failed is tried again. */
export function loadExtras(): Promise<Extras> {
  return (loading ??= import("./late.js").then(
    (loaded) => (extras = loaded),
    (cause: unknown) => {
      loading = undefined;
      const advice = "Serve every script of the package's dist/ folder, or of your bundler's output.";
      throw new Error(`Vivarium could not load a part of itself (${messageOf(cause)}). ${advice}`, { cause });
    },
  ));
}
