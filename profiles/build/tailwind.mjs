// What it takes to bundle Tailwind 3's compiler, which is written for Node, for a frame.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/run.mjs";

const NESTED_PARSER = "node_modules/tailwindcss/node_modules/postcss-selector-parser";
const selectorParser = existsSync(join(root, NESTED_PARSER)) ? `./${NESTED_PARSER}` : "postcss-selector-parser";
const EMPTY = "export default {}";

/** @satisfies {Partial<import("./compile.mjs").Group>} */
export const forBrowser = {
  alias: {
    // Three versions of the selector parser are installed, and Tailwind's serves for all.
    "postcss-selector-parser": selectorParser,
    "tailwindcss/plugin": "tailwindcss/src/public/create-plugin.js",
  },
  stubs: {
    fs: EMPTY,
    url: EMPTY,
    path: "export const join = undefined",
    crypto: EMPTY,
    "tailwindcss/colors": `module.exports = require("tailwindcss/src/public/colors.js").default`,
  },
  replace: {
    "tailwindcss/src/util/log.js": "export const dim = String; export default { info() {}, warn() {}, risk() {} }",
    "tailwindcss/src/public/create-plugin.js": `module.exports = require("../util/createPlugin").default`,
    "postcss/lib/map-generator.js": `module.exports = class {
      constructor(stringify, root, options, css) { this.generate = () => [css ?? root.toString()] }
      isMap() {}
      clearAnnotation() {}
    }`,
    "postcss/lib/previous-map.js": "module.exports = class {}",
  },
};
