// `vivarium-oxc/profiles/served`: both profiles, built so that a bundler takes none of their assets. The host serves
// those that `viv assets` has copied, and gives their place as `assets`.
export { loadHtmlProfile } from "./html/index.js";
export { loadReactProfile } from "./react/index.js";
