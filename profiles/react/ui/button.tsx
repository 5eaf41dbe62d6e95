// A button.
import type { ComponentProps } from "react";
import { FOCUS, ICONS, INVALID } from "./shared/look.js";
import { type AsChild, slotted } from "./shared/slotted.js";
import { cn } from "./shared/utils.js";

const LOOK = `inline-flex items-center justify-center gap-2 whitespace-nowrap rounded-md text-sm font-medium
  transition-colors disabled:pointer-events-none disabled:opacity-50 ${FOCUS} ${ICONS} ${INVALID}`;
const VARIANTS = {
  default: "bg-primary text-primary-foreground hover:bg-primary/90",
  secondary: "bg-secondary text-secondary-foreground hover:bg-secondary/75",
  destructive: "bg-destructive text-destructive-foreground hover:bg-destructive/90",
  outline: "border border-input bg-background hover:bg-accent hover:text-accent-foreground",
  ghost: "hover:bg-accent hover:text-accent-foreground",
  link: "text-primary underline-offset-4 hover:underline",
};
const SIZES = {
  default: "h-10 px-4 py-2",
  xs: "h-7 gap-1 px-2 text-xs",
  sm: "h-9 px-3",
  lg: "h-11 px-8",
  icon: "h-10 w-10",
  "icon-xs": "h-7 w-7",
  "icon-sm": "h-8 w-8",
  "icon-lg": "h-11 w-11",
};
const Box = slotted("button", "", { "data-slot": "button" });

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** A variant or size that does not exist, such as `primary`, is the default. */
export function buttonVariants({ variant, size, className }: ButtonLook & { className?: string } = {}): string {
  return cn(LOOK, VARIANTS[variant!] ?? VARIANTS.default, SIZES[size!] ?? SIZES.default, className);
}

export function Button({ variant, size, className, ...props }: ComponentProps<"button"> & ButtonLook & AsChild) {
  return <Box {...props} className={buttonVariants({ variant, size, className })} />;
}
