// `next/headers`, `next/cache` and `next/server`. Each use is reported, and gets what a first visit would.
import type { Kernel } from "../../../../bridge/protocol/guest.js";

function blocked<Value>(name: string, make: () => Value): () => Value {
  return () => {
    (require("vivarium/kernel") as Kernel).report(
      "blocked",
      `${name} is blocked: there is no server, so it has nothing to give.`,
    );
    return make();
  };
}

const NO_COOKIES = { get() {}, getAll: () => [], has: () => false, set() {}, delete() {}, size: 0 };

export const cookies = blocked("cookies() of next/headers", () => NO_COOKIES);
export const headers = blocked("headers() of next/headers", () => new Headers());
export const draftMode = blocked("draftMode() of next/headers", () => ({ isEnabled: false }));

export const revalidatePath = () => void dispatchEvent(new Event("vivarium:refresh"));
export const revalidateTag = revalidatePath;
export const unstable_noStore = () => {};
export const unstable_cache = <Load>(load: Load) => load;

export const NextRequest = Request;
export const NextResponse = Response;
