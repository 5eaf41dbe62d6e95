// A box to tick.
import { Check, Minus } from "lucide-react";
import * as Base from "radix-ui/checkbox";
import type { ComponentProps } from "react";
import { DISABLED, FOCUS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const LOOK = `peer h-4 w-4 shrink-0 rounded border border-primary ${FOCUS} ${DISABLED}
  data-[state=checked]:bg-primary data-[state=checked]:text-primary-foreground`;

export function Checkbox({ className, ...props }: ComponentProps<typeof Base.Root>) {
  const Mark = props.checked === "indeterminate" ? Minus : Check;
  return (
    <Base.Root {...props} className={cn(LOOK, className)}>
      <Base.Indicator className="flex items-center justify-center">
        <Mark size={14} strokeWidth={3} />
      </Base.Indicator>
    </Base.Root>
  );
}
