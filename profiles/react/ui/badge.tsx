// A small label for a status or a count.
import type { ComponentProps } from "react";
import { ICON_GAP, SMALL_ICONS } from "./shared/look.js";
import { type AsChild, slotted } from "./shared/slotted.js";
import { cn } from "./shared/utils.js";

const LOOK = `inline-flex items-center rounded-full border border-transparent px-2.5 py-0.5 text-xs font-semibold
  ${SMALL_ICONS} ${ICON_GAP}`;
const VARIANTS = {
  default: "bg-primary text-primary-foreground",
  secondary: "bg-secondary text-secondary-foreground",
  destructive: "bg-destructive text-destructive-foreground",
  outline: "border-border text-foreground",
  ghost: "hover:bg-accent hover:text-accent-foreground",
  link: "text-primary underline-offset-4 hover:underline",
  success: "bg-green-700 text-white",
  warning: "bg-amber-400 text-amber-950",
};
const Box = slotted("div", "", { "data-slot": "badge" });

interface BadgeLook {
  variant?: keyof typeof VARIANTS;
}

export function badgeVariants({ variant, className }: BadgeLook & { className?: string } = {}): string {
  return cn(LOOK, VARIANTS[variant ?? "default"] ?? VARIANTS.outline, className);
}

export function Badge({ variant, className, ...props }: ComponentProps<"div"> & BadgeLook & AsChild) {
  return <Box {...props} className={badgeVariants({ variant, className })} />;
}
