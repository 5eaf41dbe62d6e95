// Class names and CSS files in, CSS out, by Tailwind 3's own compiler.
import postcss, { type AtRule, type Root } from "postcss";
import evaluateFunctions from "tailwindcss/src/lib/evaluateTailwindFunctions.js";
import expandApply from "tailwindcss/src/lib/expandApplyAtRules.js";
import { generateRules } from "tailwindcss/src/lib/generateRules.js";
import partitionApply from "tailwindcss/src/lib/partitionApplyAtRules.js";
import substituteScreens from "tailwindcss/src/lib/substituteScreenAtRules.js";
import { lazyContext } from "./context.js";
import type { Offset, Rule } from "./rule.js";

export type Compiler = ReturnType<typeof createCompiler>;

/** `colors` are added to the palette. */
export function createCompiler(colors: Record<string, string>) {
  const context = lazyContext(colors);

  /** The rules of one class: none if it is not Tailwind's. */
  function rules(name: string): Rule[] {
    try {
      return generateRules([name], context).map(([offset, node]) => {
        let css = node.toString();
        if (/(theme|screen)\(/.test(css)) {
          const root = postcss.parse(css);
          evaluateFunctions(context)(root);
          css = root.toString();
        }
        // Tailwind numbers arbitrary properties as it meets them, having sorted all classes by name.
        return { name, css: tidy(css), offset: offset.arbitrary ? { ...offset, index: 0n } : offset };
      });
    } catch {
      // A class attribute may hold anything, such as half of `w-[` or a `theme()` path that does not exist.
      return [];
    }
  }

  const compare = (a: Offset, b: Offset) => Number(context.offsets.compare(a, b));

  /** Expands Tailwind's directives in a CSS file. Classes that `@apply` cannot find go to `unknown`. */
  function sheet(text: string, unknown: (name: string) => void): string {
    const root = postcss.parse(text);
    root.walkAtRules(rewriteDirective);
    dropUnknown(root, (name) => rules(name).length > 0, unknown);
    for (const pass of [partitionApply, expandApply, evaluateFunctions, substituteScreens]) pass(context)(root);
    return tidy(root.toString());
  }

  return { rules, compare, sheet };
}

/** The frame already has the base styles and the utilities. Its base styles are in the CSS layer `base`. */
function rewriteDirective(rule: AtRule): void {
  const { name, params } = rule;
  if (name === "theme") {
    const variables = rule.nodes?.filter((node) => node.type === "decl") ?? [];
    const keyframes = rule.nodes?.filter((node) => node.type === "atrule") ?? [];
    rule.replaceWith(postcss.rule({ selector: ":root" }).append(variables), ...keyframes);
  } else if (name === "utility") {
    rule.replaceWith(postcss.rule({ selector: `.${params}` }).append(rule.nodes ?? []));
  } else if (name === "layer" && params === "utilities") {
    rule.replaceWith(rule.nodes ?? []);
  } else if (
    /^(tailwind|config|plugin|source|custom-variant|reference)$/.test(name) ||
    (name === "import" && /^(url\()?["'](tailwindcss|tw-animate-css)/.test(params))
  ) {
    rule.remove();
  }
}

/** One class from a configuration file that we do not run should not cost a source its whole style sheet. */
function dropUnknown(root: Root, exists: (name: string) => boolean, unknown: (name: string) => void): void {
  const local = new Set<string>();
  root.walkRules(({ selector }) => selector.match(/\.[\w-]+/g)?.forEach((name) => local.add(name.slice(1))));
  root.walkAtRules("apply", (rule) => {
    const names = rule.params.split(/\s+/).filter((name) => {
      const known = name === "!important" || local.has(name.split(":").pop()!) || exists(name);
      if (!known) unknown(name);
      return known;
    });
    if (names.some((name) => name !== "!important")) rule.params = names.join(" ");
    else rule.remove();
  });
}

/** The base styles set every default, and a token with no opacity is best left as the colour that the host gave. */
function tidy(css: string): string {
  return css
    .replace(/@defaults [\w-]+\s*(\{\s*\}|;)?/g, "")
    .replace(/color-mix\(in srgb, (var\([\w-]+\)) calc\((1|var\([^)]*\)) \* 100%\), transparent\)/g, "$1");
}
