// A box to tick.
import { Check, Minus } from "lucide-react";
import * as Base from "radix-ui/checkbox";
import type { ComponentProps } from "react";
import { DISABLED, FOCUS, INVALID } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const LOOK = `peer h-4 w-4 shrink-0 rounded border border-primary ${FOCUS} ${DISABLED} ${INVALID}
  data-[state=checked]:bg-primary data-[state=checked]:text-primary-foreground`;

export function Checkbox({
  indeterminate,
  className,
  ...props
}: ComponentProps<typeof Base.Root> & { indeterminate?: boolean }) {
  const checked = indeterminate ? "indeterminate" : props.checked;
  const Mark = checked === "indeterminate" ? Minus : Check;
  return (
    <Base.Root {...props} checked={checked} className={cn(LOOK, className)}>
      <Base.Indicator className="flex items-center justify-center">
        <Mark size={14} strokeWidth={3} />
      </Base.Indicator>
    </Base.Root>
  );
}
