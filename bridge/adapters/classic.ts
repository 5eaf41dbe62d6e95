// dist/vivarium.js: the browser entries as one classic script, which defines the global `Vivarium`.
import { type HtmlProfileOptions, loadHtmlProfile as loadHtml } from "../../profiles/html/index.js";
import { loadReactProfile as load, type ReactProfileOptions } from "../../profiles/react/index.js";

export * from "../host/index.js";
export * from "../host/script/index.js";
export type { Sandbox, SandboxOptions } from "../host/index.js";
export { createTransformer } from "../../wasm/js/index.js";

/** In a classic script from another origin, a relative `import()` has no base, so the assets are named outright. */
export function loadReactProfile(options: ReactProfileOptions = {}) {
  // The build replaces `import.meta.url` with the script's own address.
  return load({ ...options, assets: options.assets ?? new URL("profiles/react/", import.meta.url) });
}

export function loadHtmlProfile(options: HtmlProfileOptions = {}) {
  return loadHtml({ ...options, assets: options.assets ?? new URL("profiles/html/", import.meta.url) });
}
