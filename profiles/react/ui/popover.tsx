// A panel that opens beside its trigger.
import * as Base from "radix-ui/popover";
import type { ComponentProps } from "react";
import { FLOATING } from "./shared/look.js";
import { cn } from "./shared/utils.js";

export const Popover = Base.Root;
export const PopoverTrigger = Base.Trigger;
export const PopoverAnchor = Base.Anchor;
export const PopoverClose = Base.Close;

export function PopoverContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <Base.Content sideOffset={4} {...props} className={cn(FLOATING, "w-72 p-4", className)} />
    </Base.Portal>
  );
}
