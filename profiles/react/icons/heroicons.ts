import { createElement } from "react";
import { iconSet } from "./set.js";

const OUTLINE = { fill: "none", strokeWidth: 1.5, stroke: "currentColor" };
const SOLID = { fill: "currentColor" };

function heroicons(size: number, style: "outline" | "solid") {
  const specifier = `@heroicons/react/${size}/${style}`;
  const svg = { viewBox: `0 0 ${size} ${size}`, ...(style === "solid" ? SOLID : OUTLINE), "aria-hidden": true };
  const set = iconSet(specifier, (_, shapes) => ({ title, ...props }: { title?: string }) => {
    const children = shapes.map(([tag, attributes]) => createElement(tag, attributes));
    return createElement("svg", { ...svg, ...props }, title && createElement("title", null, title), children);
  });
  return [specifier, set];
}

export const sets = Object.fromEntries([heroicons(24, "outline"), heroicons(24, "solid"), heroicons(20, "solid")]);
