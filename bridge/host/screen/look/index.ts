// Looking at a screen, using it, and trying a source out of sight. It loads when one of them is first asked for.
export { act } from "./act.js";
export { check } from "./check.js";
export { findings } from "./findings.js";
export { outline } from "./outline.js";
export { screenshot } from "./screenshot.js";
