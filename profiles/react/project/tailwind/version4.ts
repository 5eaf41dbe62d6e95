// Tailwind 4, by its own compiler.
import sheets from "libraries:tailwind-sheets";
import { compile as compileCss } from "tailwindcss4";
import { kernel } from "../frame.js";
import { type Compile, TOKENS } from "./compile.js";

type Loaded = Awaited<ReturnType<NonNullable<NonNullable<Parameters<typeof compileCss>[1]>["loadModule"]>>>["module"];

const DEFAULTS = `@theme inline default{${TOKENS.map((name) => `--color-${name}:var(--viv-${name});`).join("")}}`;
const BRAND = "vivarium:brand";
const IMPORT = /@import\s+["']tailwindcss["']/g;

export const compile: Compile = async (css, config, { brand, warn }) => {
  const { build } = await compileCss(
    (css.search(IMPORT) < 0 ? '@import "tailwindcss";' : "") + css + DEFAULTS + (brand ? `@config "${BRAND}";` : ""),
    {
      async loadStylesheet(path) {
        const content = sheets[path.replace(/\.css$/, "")];
        if (content === undefined) warn(`The style sheet "${path}" is not available here, and was left out.`);
        return { path, base: "", content: content ?? "" };
      },
      async loadModule(path, _, kind) {
        const load = async () => (await kernel.load(path), require(path) as Loaded);
        const leaveOut = () => (
          warn(`The Tailwind plugin "${path}" is not available here, and was left out.`),
          () => {}
        );
        return {
          path,
          base: "",
          module:
            kind === "config"
              ? path === BRAND
                ? ({ theme: brand } as Loaded)
                : (config ?? {})
              : await load().catch(leaveOut),
        };
      },
    },
  );
  let known = 0;
  return (classes) => build(classes.slice(known, (known = classes.length))).replace(/^@import .*$/gm, "");
};
