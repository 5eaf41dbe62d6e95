// A bar that shows how much is done.
import * as Base from "radix-ui/progress";
import type { ComponentProps } from "react";
import { cn } from "./shared/utils.js";

type ProgressProps = ComponentProps<typeof Base.Root> & { indicatorClassName?: string };

export function Progress({ value, max, className, indicatorClassName, ...props }: ProgressProps) {
  // Computed values overshoot, and 0 / 0 is NaN.
  const whole = max && max > 0 ? max : 100;
  const done = Math.min(Math.max(Number(value) || 0, 0), whole);
  const look = cn("relative h-4 w-full overflow-hidden rounded-full bg-secondary", className);
  return (
    <Base.Root {...props} value={value == null ? null : done} max={whole} className={look}>
      <Base.Indicator
        className={cn("h-full bg-primary transition-[width]", indicatorClassName)}
        style={{ width: `${(done / whole) * 100}%` }}
      />
    </Base.Root>
  );
}
