// Builds Tailwind for the frame, doing now the work that would be the same in every frame.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { transform } from "esbuild";
import { root } from "../../../scripts/lib/run.mjs";
import { compile, runModules } from "../../build/compile.mjs";
import { forBrowser } from "../../build/tailwind.mjs";
import { TOOLS } from "../../build/tools.mjs";
import { printTable } from "./tailwind-table.mjs";

const require = createRequire(join(root, "package.json"));
const tokens = Object.keys(JSON.parse(readFileSync(join(root, "profiles/react/tailwind/tokens.json"), "utf8")));

/** Tailwind 3 as it comes, with the theme's tokens, and the names from version 4 that mean nothing in 3. */
export function tailwindConfig() {
  const { fontFamily } = require("tailwindcss/defaultTheme");
  const radius = (/** @type {number} */ times) => `calc(var(--viv-radius) * ${times})`;
  const fold = "var(--radix-accordion-content-height, var(--radix-collapsible-content-height))";
  const color = (/** @type {string} */ name) =>
    `color-mix(in srgb, var(--viv-${name}) calc(<alpha-value> * 100%), transparent)`;
  const font = (/** @type {string} */ name) => `var(--font-${name}, ${fontFamily[name].join(", ")})`;
  return {
    content: [{ raw: "" }],
    darkMode: "class",
    theme: {
      extend: {
        colors: Object.fromEntries(tokens.map((name) => [name, color(name)])),
        borderColor: { DEFAULT: "var(--viv-border)" },
        // At the default radius these are Tailwind's own sizes.
        borderRadius: {
          xs: radius(0.25),
          sm: radius(0.25),
          DEFAULT: radius(0.5),
          md: radius(0.75),
          lg: radius(1),
          xl: radius(1.5),
          "4xl": "2rem",
        },
        fontFamily: { sans: font("sans"), serif: font("serif"), mono: font("mono") },
        boxShadow: { "2xs": "0 1px rgb(0 0 0 / 0.05)", xs: "0 1px 2px 0 rgb(0 0 0 / 0.05)" },
        blur: { xs: "4px" },
        ringWidth: { 3: "3px" },
        backgroundImage: Object.fromEntries(
          Object.entries(require("tailwindcss/defaultTheme").backgroundImage)
            .filter(([name]) => name.startsWith("gradient-"))
            .map(([name, value]) => [name.replace("gradient", "linear"), value]),
        ),
        keyframes: {
          "accordion-down": { from: { height: "0" }, to: { height: fold } },
          "accordion-up": { from: { height: fold }, to: { height: "0" } },
          "caret-blink": { "50%": { opacity: "0" } },
        },
        animation: {
          "accordion-down": "accordion-down 0.2s ease-out",
          "accordion-up": "accordion-up 0.2s ease-out",
          "caret-blink": "caret-blink 1s step-end infinite",
        },
      },
    },
    plugins: Object.keys(PLUGINS).map((name) => require(name)),
  };
}

/** Under the names that compiler.ts has for them. */
const PLUGINS = {
  "tailwindcss-animate": "animate",
  "@tailwindcss/typography": "typography",
  "@tailwindcss/container-queries": "containerQueries",
};

/** The resolved theme, and which plugin makes which utility, so that the compiler runs only those that it needs. */
function makePlan() {
  const config = require("tailwindcss/resolveConfig")(tailwindConfig());
  const { createContext } = require("tailwindcss/lib/lib/setupContextUtils");
  const { corePlugins } = require("tailwindcss/lib/corePlugins");
  const plugins = Object.entries({ ...corePlugins, preflight: undefined }).filter(([, plugin]) => plugin);
  for (const [path, name] of Object.entries(PLUGINS)) {
    const plugin = require(path);
    plugins.push([name, (plugin.__isOptionsFunction ? plugin() : plugin).handler]);
  }

  /** @type {Record<string, string[]>} */
  const roots = {};
  /** @type {[string, unknown][]} */
  const variants = [];
  for (const [name, run] of plugins) {
    /** @param {[string, unknown]} variant */
    const addVariant = (...variant) => name === "typography" && variants.push(variant);
    /** @param {object} api */
    const only = (api) => run({ ...api, corePlugins: () => true, addVariant });
    const context = createContext({ ...config, corePlugins: [], plugins: [only] });
    // `*` is a String object. Typography also mentions classes, such as `lead`, that it does not define.
    roots[name] = [...context.candidateRuleMap.keys()].filter(
      (key) => typeof key === "string" && (name !== "typography" || key.startsWith("prose")),
    );
  }

  // Many scales are the palette or the spacing, with a few more entries. Typography brings its own.
  const theme = Object.entries(config.theme).flatMap(([key, scale]) => {
    /** @param {string} name */
    const within = (name) =>
      name !== key &&
      Object.entries(config.theme[name]).every(([step, value]) => isDeepStrictEqual(scale[step], value));
    const base = ["colors", "spacing"].find(within);
    const rest = Object.entries(scale).filter(([step]) => !base || !(step in config.theme[base]));
    return key === "typography" ? [] : [[key, [JSON.stringify(Object.fromEntries(rest)), base].filter(Boolean)]];
  });
  const lines = Object.entries(roots).map(([name, keys]) => [name, ...keys].join(" "));
  return { theme: Object.fromEntries(theme), plugins: lines, variants };
}

/** The base styles, and the table of utilities. */
async function print() {
  const postcss = require("postcss")([require("tailwindcss")(tailwindConfig())]);
  // With no content, the utilities are only those that are always there: tailwindcss-animate's keyframes.
  const stock = await postcss.process("@tailwind base; @tailwind utilities", { from: undefined });
  const base = (await transform(stock.css, { loader: "css", minify: true, legalComments: "none" })).code.trim();

  const entries = { ...compiler.entries, reader: "./profiles/react/tailwind/table.ts" };
  const load = runModules((await compile({ ...compiler, entries }, TOOLS)).modules);
  const tools = {
    rules: load("vivarium/tailwind/compiler").createCompiler({ colors: {} }).rules,
    reader: load("reader"),
  };
  const config = require("tailwindcss/resolveConfig")(tailwindConfig());
  const context = require("tailwindcss/lib/lib/setupContextUtils").createContext(config);
  const names = {
    classes: [...context.getClassList().filter((/** @type {unknown} */ name) => typeof name === "string"), ...NEWER],
    roots: [...context.candidateRuleMap]
      .filter(([, made]) => made.some(([, rule]) => typeof rule === "function"))
      .map(([name]) => name),
    variants: [...context.variantMap.keys()],
    tokens,
  };
  const table = JSON.stringify(printTable(tools, names, config.theme));
  return `export const base = ${JSON.stringify(base)}, table = ${JSON.stringify(table)}`;
}

/** The utilities that context.ts adds. */
const NEWER = ["outline-hidden", "field-sizing-content", "wrap-break-word", "wrap-anywhere"];

/** @type {import("../../build/compile.mjs").Group} */
const compiler = {
  name: "tailwind-compiler",
  entries: {
    "vivarium/tailwind/compiler": "./profiles/react/tailwind/compiler.ts",
    "vivarium/tailwind/typography": "./profiles/react/tailwind/typography.ts",
  },
  uses: ["vivarium/tailwind/typography"],
  sources: ["profiles/react/tailwind/tokens.json", "profiles/react/build/tailwind.mjs"],
  generate: async () => ({ "libraries:tailwind-plan": `export default ${JSON.stringify(makePlan())}` }),
  ...forBrowser,
  patches: [
    // A whole PostCSS run for each rule is most of the time that a class takes, and only nested rules need it.
    [
      "tailwindcss/src/util/parseObjectStyles.js",
      "return postcss([",
      `const parsed = postcssJs.parse(style)
       parsed.walkAtRules("defaults", (rule) => void rule.remove())
       const flat = (rule) =>
         rule.type === "rule" && rule.nodes.length && rule.nodes.every((node) => node.type === "decl")
       if (parsed.nodes.every(flat)) return parsed.nodes
       return postcss([`,
    ],
  ],
};

/** @type {import("../../build/compile.mjs").Group[]} */
export const tailwind = [
  compiler,
  {
    name: "tailwind",
    entries: { "vivarium/tailwind": "./profiles/react/tailwind/index.ts" },
    uses: ["vivarium/tailwind/compiler"],
    sources: ["tailwind", "ui", "build/tailwind.mjs", "build/tailwind-table.mjs"].map((end) => `profiles/react/${end}`),
    generate: async () => ({ "libraries:tailwind-printed": await print() }),
  },
];
