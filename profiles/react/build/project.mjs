// The two versions of Tailwind that a project may be written for, and the packages that its configuration imports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/lib/run.mjs";
import { wholeCompiler } from "../../build/tailwind.mjs";

/** @param {string} file */
const read = (file) => readFileSync(join(root, "node_modules", file), "utf8");

// A project's plugins are libraries of their own.
const { "tailwindcss/src/public/create-plugin.js": _, ...replace } = wholeCompiler.replace;

const PLUGINS = [
  "tailwindcss-animate",
  ..."aspect-ratio container-queries forms typography".split(" ").map((name) => `@tailwindcss/${name}`),
];

const SHEETS = {
  tailwindcss: "tailwindcss4/index.css",
  "tailwindcss/preflight": "tailwindcss4/preflight.css",
  "tailwindcss/theme": "tailwindcss4/theme.css",
  "tailwindcss/utilities": "tailwindcss4/utilities.css",
  "tw-animate-css": "tw-animate-css/dist/tw-animate.css",
};

/** @type {import("../../build/compile.mjs").Group[]} */
export const project = [
  {
    ...wholeCompiler,
    replace,
    name: "tailwind3",
    entries: { "vivarium/project/tailwind3": "./profiles/react/project/tailwind/version3.ts" },
  },
  {
    name: "tailwind4",
    entries: { "vivarium/project/tailwind4": "./profiles/react/project/tailwind/version4.ts" },
    uses: ["vivarium/seams", "vivarium/styling"],
    // The import is for the licence.
    stubs: {
      "libraries:tailwind-sheets": `import "tw-animate-css/package.json"; export default ${JSON.stringify(
        Object.fromEntries(
          Object.entries(SHEETS).map(([name, file]) => [
            name,
            read(file)
              .replace(/\/\*[^]*?\*\//g, "")
              .replace(/\s+/g, " "),
          ]),
        ),
      )}`,
    },
    alias: { "tw-animate-css/package.json": "./node_modules/tw-animate-css/package.json" },
  },
  {
    name: "tailwind-plugins",
    commonjs: true,
    split: true,
    entries: Object.fromEntries(
      [...PLUGINS, "tailwindcss/colors", "tailwindcss/defaultTheme", "tailwindcss/plugin"].map((name) => [name, name]),
    ),
    // It writes to a terminal.
    replace: {
      "tailwindcss/lib/util/log.js": "export const dim = String; export default { info() {}, warn() {}, risk() {} }",
    },
  },
];
