// Workers from `blob:` and `data:` URLs, modules too. One that cannot start says why.
import starter from "embed:./worker-starter.ts";
import type { Kernel } from "../../../protocol/guest.js";
import { caller } from "../ownership/caller.js";
import { later } from "../state.js";
import type { ReadUrl } from "./network.js";
import { refuse } from "./tools.js";
import { NOT_STARTED, STARTED } from "./worker-words.js";

const INSTEAD = "Make the worker from a Blob of its code, with URL.createObjectURL.";
const UNKNOWN =
  "its code has a syntax error, or it imports something that is not a blob: URL, or the host page's CSP forbids it.";

/** A worker is often made from the text of a function, which has the transform's guards in it. */
const NO_GUARDS = "self.$viv={fuel:1/0,check(){},thrown:(it)=>it,located:(it)=>it};";

/** Chromium starts no module worker for an opaque origin, but lets a classic one import a module. */
const NEEDS_STARTER = navigator.vendor.startsWith("Google");

export function installWorkers(kernel: Kernel, read: ReadUrl): void {
  const Native = Worker;
  // Each worker has a URL of its own for as long as it lives: in WebKit, a module whose URL is revoked cannot import.
  const urls = new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));
  const script = (...parts: BlobPart[]) => new Blob(parts, { type: "text/javascript" });

  const create = (url: string, options: WorkerOptions | undefined, Kind: typeof Worker): Worker => {
    const start = (code: Blob, type = options?.type): Worker => {
      const own = URL.createObjectURL(code);
      const worker: Worker = Reflect.construct(Native, [own, { ...options, type }], Kind);
      urls.register(worker, own);
      return worker;
    };
    const code = read(url);
    if (!code) {
      const why = url.startsWith("blob:") ? "that URL has been revoked" : "there is no network, and there are no files";
      refuse(kernel, `A worker cannot start from ${url.slice(0, 200)}: ${why}. ${INSTEAD}`);
      const empty = start(script(), "classic");
      later(() => {
        empty.dispatchEvent(new Event("error"));
        empty.terminate();
      });
      return empty;
    }
    if (options?.type === "module" && NEEDS_STARTER) {
      const worker = start(script(starter), "classic");
      worker.postMessage(script(`dispatchEvent(new Event("${STARTED}"));`, NO_GUARDS, code));
      return worker;
    }
    return start(script(NO_GUARDS, code));
  };

  self.Worker = new Proxy(Native, {
    construct(_, [url, options]: [unknown, WorkerOptions?], Kind) {
      const worker = create(String(url), options, Kind as typeof Worker);
      const place = new Error();
      worker.addEventListener("error", (event) => {
        const reason = event instanceof ErrorEvent ? event.message.split(NOT_STARTED)[1] : UNKNOWN;
        if (!event.isTrusted || reason === undefined) return;
        event.preventDefault();
        kernel.report("error", NOT_STARTED + reason, place);
      });
      // State that an edit kept may hold the worker.
      const owner = caller();
      const held = new WeakRef(worker);
      owner?.defer(() => owner.isInherited || held.deref()?.terminate());
      return worker;
    },
  });
}
