// What it takes to bundle Tailwind 3's compiler, which is written for Node, for a frame.
import { existsSync, readFileSync } from "node:fs";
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

const preflight = readFileSync(join(root, "node_modules/tailwindcss/src/css/preflight.css"), "utf8");

/**
 * For a compiler that takes any configuration, and so has all of its parts.
 * @satisfies {Partial<import("./compile.mjs").Group>}
 */
export const wholeCompiler = {
  ...forBrowser,
  stubs: {
    ...forBrowser.stubs,
    "tailwindcss/defaultTheme": `module.exports = require("tailwindcss/src/public/default-theme.js").default`,
  },
  patches: [
    [
      "tailwindcss/src/corePlugins.js",
      "fs.readFileSync(path.join(__dirname, './css/preflight.css'), 'utf8')",
      JSON.stringify(preflight.replace(/\/\*[^]*?\*\//g, "").replace(/\s+/g, " ")),
    ],
    ["tailwindcss/src/featureFlags.js", "process.env.JEST_WORKER_ID !== undefined", "true"],
  ],
};
