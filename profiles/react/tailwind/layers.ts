// What a source's CSS files put among Tailwind's own rules. Version 3's `@layer` is no cascade layer: it moves its
// rules to the matching `@tailwind` directive, and makes their classes take variants.
import type { AtRule, ChildNode, Root } from "postcss";
import type { Slot } from "./rule.js";

export const LAYERS = ["base", "components", "utilities"] as const;
export type Layer = (typeof LAYERS)[number];

/** A part of a CSS file, and its place in the cascade. */
export type Part = [slot: Slot, css: string];

export const isLayer = (name: string): name is Layer => LAYERS.includes(name as Layer);

/** The layer that `@tailwind base` or `@import "tailwindcss/base"` stands for, and so on. */
function directiveOf(node: ChildNode): string | undefined {
  if (node.type !== "atrule") return undefined;
  if (node.name === "tailwind") return node.params.trim();
  return node.name === "import" ? /^["']tailwindcss\/(\w+)["']$/.exec(node.params)?.[1] : undefined;
}

/**
 * The blocks of a file that are Tailwind's layers. Version 4, and CSS that states its own order of layers, mean the
 * browser's, and there only utilities are Tailwind's.
 */
export function layerBlocks(root: Root, isVersion4: boolean): AtRule[] {
  const rules = root.nodes.filter((node) => node.type === "atrule").filter(({ name }) => name === "layer");
  const isNative = !root.some((node) => !!directiveOf(node)) && (isVersion4 || rules.some(({ nodes }) => !nodes));
  return rules.filter(({ params, nodes }) => nodes && (isNative ? params === "utilities" : isLayer(params)));
}

/** Takes the parts out of a file. What is left comes after all of Tailwind's rules. */
export function takeParts(root: Root, blocks: AtRule[], preflight: string): Part[] {
  const parts: Part[] = [];
  const ahead = root.nodes.map(directiveOf).filter((name) => !!name);
  // Unless a directive places them, variants go to the end of the file that has the others.
  if (ahead.length && !ahead.some((name) => name === "variants" || name === "screens")) ahead.push("variants");
  root.each((node) => {
    const [next] = ahead;
    if (directiveOf(node)) {
      if (ahead.shift() === "base") parts.push(["before base", preflight]);
    } else if (node.type === "atrule" && blocks.includes(node)) {
      parts.push([node.params as Layer, node.nodes!.join("\n")]);
    } else if (next && (node.type === "rule" || (node.type === "atrule" && node.nodes))) {
      parts.push([isLayer(next) ? `before ${next}` : "before variants", node.toString()]);
    } else return;
    node.remove();
  });
  return parts;
}
