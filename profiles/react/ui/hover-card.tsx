// A preview that opens while its trigger is hovered or focused.
import * as Base from "radix-ui/hover-card";
import type { ComponentProps } from "react";
import { FLOATING } from "./shared/look.js";
import { cn } from "./shared/utils.js";

export const HoverCard = Base.Root;
export const HoverCardTrigger = Base.Trigger;

export function HoverCardContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <Base.Content sideOffset={4} {...props} className={cn(FLOATING, "w-64 p-4", className)} />
    </Base.Portal>
  );
}
