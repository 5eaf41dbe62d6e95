// A button that stays pressed.
import { Root } from "radix-ui/toggle";
import type { ComponentProps } from "react";
import { FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const LOOK = `inline-flex items-center justify-center gap-2 rounded-md text-sm font-medium transition-colors ${FOCUS}
  hover:bg-muted disabled:opacity-50 data-[state=on]:bg-accent data-[state=on]:text-accent-foreground [&>svg]:size-4`;
const SIZES = { default: "h-10 min-w-10 px-3", sm: "h-9 min-w-9 px-2.5", lg: "h-11 min-w-11 px-5" };

export interface ToggleLook {
  variant?: "default" | "outline";
  size?: keyof typeof SIZES;
}

export function toggleVariants({ variant, size, className }: ToggleLook & { className?: string } = {}): string {
  return cn(LOOK, variant === "outline" && "border border-input", SIZES[size!] ?? SIZES.default, className);
}

export function Toggle({ variant, size, className, ...props }: ComponentProps<typeof Root> & ToggleLook) {
  return <Root {...props} className={toggleVariants({ variant, size, className })} />;
}
