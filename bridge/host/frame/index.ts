// `vivarium-oxc/frame`: the frame as a page to serve, for `frame: { url }`. It needs no DOM.
import { expectShape } from "../expect.js";
import { BOOTSTRAP_HASH, framePolicy, outerDocument, type InlineSources } from "./document.js";

export type { InlineSources };

/** Give `frameDocument` and `frameHeaders` the same options. */
export interface ServedFrameOptions {
  /** The most that a sandbox in this frame may ask for with its own `inlineSources`. */
  inlineSources?: InlineSources;
  /** Lets a cross-origin isolated page in WebKit embed the frame. WebKit then starts no worker in it, so no script. */
  requireCorp?: boolean;
}

/** The frame's Content-Security-Policy, with no `inlineSources`, as `frameHeaders()` sends it. */
export const FRAME_CSP: string = /* @__PURE__ */ (() => frameHeaders()["Content-Security-Policy"]!)();

/** The version of what a page says to a served frame. A frame serves every release that has the same one. */
export const FRAME_PROTOCOL_VERSION = 1;

/** A short text that changes when the served frame does, for a cache key or a `?v=`. */
export function frameVersion(options?: ServedFrameOptions): string {
  // FNV-1a, since `crypto.subtle` is asynchronous.
  let hash = 0x811c9dc5;
  for (const char of JSON.stringify([frameDocument(options), frameHeaders(options)])) {
    hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The HTML to serve at the frame's URL. */
export function frameDocument(options?: ServedFrameOptions): string {
  return outerDocument(inlineSourcesOf("frameDocument", options));
}

/** The response headers to serve it with. */
export function frameHeaders(options?: ServedFrameOptions): Record<string, string> {
  const policy = framePolicy(BOOTSTRAP_HASH, inlineSourcesOf("frameHeaders", options));
  return {
    "Content-Type": "text/html; charset=utf-8",
    // `sandbox` keeps the origin opaque even when someone opens the URL by itself.
    "Content-Security-Policy": `${policy}; sandbox allow-scripts`,
    // In Chromium this stops what a policy cannot: preconnects, and the connection ahead of a refused navigation.
    "Connection-Allowlist": "()",
    "X-DNS-Prefetch-Control": "off",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    // A cross-origin isolated page embeds only frames that send these two.
    "Cross-Origin-Embedder-Policy": options?.requireCorp ? "require-corp" : "credentialless",
    "Cross-Origin-Resource-Policy": "cross-origin",
  };
}

function inlineSourcesOf(caller: string, options: ServedFrameOptions = {}): InlineSources {
  expectShape(options, `the options of ${caller}`, { inlineSources: "record", requireCorp: "boolean" });
  const { inlineSources = {} } = options;
  expectShape(inlineSources, "inlineSources", { images: "boolean", media: "boolean" });
  return inlineSources;
}
