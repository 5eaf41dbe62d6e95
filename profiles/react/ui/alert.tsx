// A message in the flow of the page. An icon as its first child sits beside the text.
import type { ComponentProps } from "react";
import { ICONS } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const LOOK = `relative w-full rounded-lg border bg-background p-4 text-foreground
  [&>svg]:absolute [&>svg]:start-4 [&>svg]:top-4 [&>svg~*]:ps-7 ${ICONS} has-[>[data-slot=alert-action]]:pe-24`;

export function Alert({
  variant,
  className,
  ...props
}: ComponentProps<"div"> & { variant?: "default" | "destructive" }) {
  const tone = variant === "destructive" && "border-destructive/50 text-destructive";
  return <div role="alert" {...props} className={cn(LOOK, tone, className)} />;
}

export const AlertTitle = styled("h5", "mb-1 font-medium leading-4 last:mb-0");
export const AlertDescription = styled("div", "text-sm");
export const AlertAction = styled("div", "absolute end-3 top-3", { "data-slot": "alert-action" });
