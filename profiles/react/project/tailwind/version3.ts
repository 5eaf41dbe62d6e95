// Tailwind 3, by its own compiler.
import postcss from "postcss";
import processFeatures, { type Context } from "tailwindcss/src/processTailwindFeatures.js";
import resolveConfig from "tailwindcss/src/public/resolve-config.js";
import { type Compile, TOKENS } from "./compile.js";

const DIRECTIVES = "@tailwind base;@tailwind components;@tailwind utilities;";

const colors = Object.fromEntries(
  TOKENS.map((name) => [name, `color-mix(in srgb,var(--viv-${name}) calc(<alpha-value>*100%),transparent)`]),
);

export const compile: Compile = async (css, config, { isCdn, classes, brand }) => {
  const written = css.replace(/@import\s+["']tailwindcss\/(base|components|utilities)["']/g, "@tailwind $1");
  const has = (layer: string) => written.includes(`@tailwind ${layer}`);
  const missing = has("utilities") ? (has("components") ? "" : "@tailwind components;") : DIRECTIVES;
  const input = postcss.parse(isCdn ? written + missing : missing + written);
  input.walkAtRules("import", (rule) => void rule.remove());
  const settings = resolveConfig({ presets: [{ theme: brand ?? {} }], ...config, content: [] }) as {
    theme: Record<string, Record<string, unknown>>;
  };
  for (const kind of ["backgroundColor", "textColor", "borderColor", "ringColor", "ringOffsetColor"])
    addTokens(settings.theme[kind]!);

  let context: Context | undefined;
  const candidates = new Set<string>();
  const build = async (all: string[]) => {
    for (const name of all.slice(candidates.size)) candidates.add(name);
    const root = input.clone();
    await processFeatures(
      ({ createContext }) =>
        () =>
          Object.assign((context ??= createContext(settings)), { candidates }),
    )(root, root.toResult());
    return root.toString();
  };
  const [count, first] = [classes.length, await build(classes)];
  return (all) => (all.length === count ? first : build(all));
};

/** Only for names that the project does not use, even as the start of another. */
function addTokens(palette: Record<string, unknown>): void {
  const own = Object.keys(palette);
  for (const name of TOKENS)
    if (!own.includes(name) && !own.includes(name.split("-")[0]!)) palette[name] = colors[name];
}
