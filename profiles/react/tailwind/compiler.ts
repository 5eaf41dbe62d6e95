// Class names and CSS files in, CSS out, by Tailwind 3's own compiler.
import postcss, { type AtRule, type Root } from "postcss";
import evaluateFunctions from "tailwindcss/src/lib/evaluateTailwindFunctions.js";
import expandApply from "tailwindcss/src/lib/expandApplyAtRules.js";
import { generateRules } from "tailwindcss/src/lib/generateRules.js";
import partitionApply from "tailwindcss/src/lib/partitionApplyAtRules.js";
import type { Generated } from "tailwindcss/src/lib/setupContextUtils.js";
import substituteScreens from "tailwindcss/src/lib/substituteScreenAtRules.js";
import { type Additions, lazyContext } from "./context.js";
import { isLayer, type Layer, layerBlocks, type Part, takeParts } from "./layers.js";
import { type Offset, OWN, type Rule, utilityOf } from "./rule.js";

export type Compiler = ReturnType<typeof createCompiler>;

const isOwn = ({ index, arbitrary }: Offset) => index >= OWN && !arbitrary;

export interface SheetOptions {
  /** The parts of the files that came before, whose classes this one may apply. */
  earlier: Part[];
  isVersion4: boolean;
  /** What `@tailwind base` stands for. */
  preflight: string;
  /** Hears of each class that `@apply` cannot find. */
  unknown(name: string): void;
}

/** `parts` are those of the source's CSS files. */
export function createCompiler(additions: Additions, parts: Part[] = []) {
  const context = lazyContext(additions, parts);

  function generate(name: string): Generated[] {
    try {
      return generateRules([name], context).map(([offset, node]) => {
        if (!/(theme|screen)\(/.test(node.toString())) return [offset, node];
        const root = postcss.parse(node.toString());
        evaluateFunctions(context)(root);
        return [offset, root];
      });
    } catch {
      // A class attribute may hold anything, such as half of `w-[` or a `theme()` path that does not exist.
      return [];
    }
  }

  /** The rules of one class: none if it is not Tailwind's. */
  function rules(name: string): Rule[] {
    // A layer's rules are in the sheet as they were written, so only their other forms are made.
    const made = generate(name).filter(([offset]) => !isOwn(offset) || offset.variants > 0n || name[0] === "!");
    // Tailwind numbers arbitrary properties as it meets them, having sorted all classes by name.
    return made.map(([offset, node]) => ({
      name,
      css: tidy(node.toString()),
      offset: offset.arbitrary ? { ...offset, index: 0n } : offset,
    }));
  }

  const compare = (a: Offset, b: Offset) => Number(context.offsets.compare(a, b));

  /** The classes that the source's layers define. */
  const own = new Set(
    Array.from(context.candidateRuleMap).flatMap(([name, made]) =>
      made.some(([{ sort }]) => isOwn(sort)) ? [name] : [],
    ),
  );

  /** Expands Tailwind's directives in a CSS file, and takes out the parts that belong among Tailwind's rules. */
  function sheet(text: string, { earlier, isVersion4, preflight, unknown }: SheetOptions) {
    const root = postcss.parse(text);
    root.walkAtRules(rewriteDirective);
    const blocks = layerBlocks(root, isVersion4);
    const imported = earlier.flatMap(([slot, css]) => (isLayer(slot) ? classesIn(postcss.parse(css)) : []));
    const local = new Set([...imported, ...classesIn(root)]);
    // This compiler's own classes may be those of the revision before.
    const isStock = (name: string) => generate(name).some(([offset]) => !isOwn(offset));
    dropUnknown(root, (name) => local.has(utilityOf(name)) || isStock(name), unknown);
    partitionApply(context)(root);
    // `@apply` sorts what it takes by layer, so it has to find these classes as Tailwind's, and not as the file's.
    for (const block of blocks) Object.assign(block.raws, { tailwind: { layer: block.params } });
    const layers = [...earlier, ...blocks.map(({ params, nodes }): Part => [params as Layer, nodes!.join("\n")])];
    const applying = layers.length || parts.length ? lazyContext(additions, layers) : context;
    for (const pass of [expandApply, evaluateFunctions, substituteScreens]) pass(applying)(root);
    const taken = takeParts(root, blocks, preflight).map(([slot, css]): Part => [slot, tidy(css)]);
    return { parts: taken, rest: tidy(root.toString()) };
  }

  return { rules, compare, own, sheet };
}

/** Version 4's directives, as far as they have a meaning here. */
function rewriteDirective(rule: AtRule): void {
  const { name, params } = rule;
  if (name === "theme") {
    const variables = rule.nodes?.filter((node) => node.type === "decl") ?? [];
    const keyframes = rule.nodes?.filter((node) => node.type === "atrule") ?? [];
    rule.replaceWith(postcss.rule({ selector: ":root" }).append(variables), ...keyframes);
  } else if (name === "utility") {
    const utility = postcss.rule({ selector: `.${params}` }).append(rule.nodes ?? []);
    rule.replaceWith(postcss.atRule({ name: "layer", params: "utilities" }).append(utility));
  } else if (
    /^(config|plugin|source|custom-variant|reference)$/.test(name) ||
    (name === "import" && /^(url\()?["'](tailwindcss|tw-animate-css)["']/.test(params))
  ) {
    rule.remove();
  }
}

function classesIn(root: Root): string[] {
  const names: string[] = [];
  root.walkRules(({ selector }) => {
    for (const [, name] of selector.matchAll(/\.((?:[\w-]|\\.)+)/g)) names.push(name!.replaceAll("\\", ""));
  });
  return names;
}

/** One class from a configuration file that we do not run should not cost a source its whole style sheet. */
function dropUnknown(root: Root, exists: (name: string) => boolean, unknown: (name: string) => void): void {
  root.walkAtRules("apply", (rule) => {
    const names = rule.params.split(/\s+/).filter((name) => {
      const known = name === "!important" || exists(name);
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
