// A bar that shows how much is done.
import * as Base from "radix-ui/progress";
import { Children, type ComponentProps, createContext, isValidElement, type ReactNode, use, useId } from "react";
import { MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

type ProgressProps = ComponentProps<typeof Base.Root> & { indicatorClassName?: string };

const TRACK = "relative h-4 w-full overflow-hidden rounded-full bg-secondary";

const Reading = createContext({ done: 0, whole: 100, labelId: "" });

export function Progress({ value, max, className, indicatorClassName, children, ...props }: ProgressProps) {
  // Computed values overshoot, and 0 / 0 is NaN.
  const whole = max && max > 0 ? max : 100;
  const done = Math.min(Math.max(Number(value) || 0, 0), whole);
  const labelId = useId();
  const has = (part: unknown) =>
    Children.toArray(children).some((child) => isValidElement(child) && child.type === part);
  const captioned = has(ProgressLabel) || has(ProgressValue) || has(ProgressTrack);
  const bar = <ProgressIndicator className={indicatorClassName} />;
  return (
    <Reading value={{ done, whole, labelId }}>
      <Base.Root
        aria-labelledby={has(ProgressLabel) ? labelId : undefined}
        {...props}
        value={value == null ? null : done}
        max={whole}
        className={cn(captioned ? "flex flex-wrap gap-2" : TRACK, className)}
      >
        {captioned ? children : bar}
        {captioned && !has(ProgressTrack) && <ProgressTrack>{bar}</ProgressTrack>}
      </Base.Root>
    </Reading>
  );
}

export const ProgressTrack = styled("div", TRACK);

export function ProgressIndicator({ className, style, ...props }: ComponentProps<"div">) {
  const { done, whole } = use(Reading);
  return (
    <Base.Indicator
      {...props}
      className={cn("h-full bg-primary transition-[width]", className)}
      style={{ width: `${(done / whole) * 100}%`, ...style }}
    />
  );
}

export function ProgressLabel({ className, ...props }: ComponentProps<"span">) {
  return <span id={use(Reading).labelId} {...props} className={cn("text-sm font-medium", className)} />;
}

type ValueProps = Omit<ComponentProps<"span">, "children"> & {
  children?: ReactNode | ((percentage: string, value: number) => ReactNode);
};

export function ProgressValue({ className, children, ...props }: ValueProps) {
  const { done, whole } = use(Reading);
  const percentage = (done / whole).toLocaleString(undefined, { style: "percent" });
  return (
    <span {...props} className={cn(MUTED, "ms-auto tabular-nums", className)}>
      {typeof children === "function" ? children(percentage, done) : (children ?? percentage)}
    </span>
  );
}
