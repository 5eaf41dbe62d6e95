// A dividing line.
import { Root } from "radix-ui/separator";
import type { ComponentProps } from "react";
import { cn } from "./shared/utils.js";

export function Separator({ className, ...props }: ComponentProps<typeof Root>) {
  // A percentage is no height in a row that takes its own from its content.
  const size =
    props.orientation === "vertical"
      ? "h-full w-px [.flex>&.h-full]:h-auto [.flex>&.h-full]:self-stretch"
      : "h-px w-full";
  return <Root decorative {...props} className={cn("shrink-0 bg-border", size, className)} />;
}
