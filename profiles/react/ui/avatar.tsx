// A round picture of a person, with initials for when it cannot load.
import * as Base from "radix-ui/avatar";
import type { ComponentProps } from "react";
import { ICONS } from "./shared/look.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const LOOK = `group/avatar relative flex shrink-0 overflow-hidden rounded-full
  has-[>[data-slot=avatar-badge]]:overflow-visible`;
const SIZES = { default: "h-10 w-10", sm: "h-7 w-7 text-xs", lg: "h-12 w-12" };

export function Avatar({
  size = "default",
  className,
  ...props
}: ComponentProps<typeof Base.Root> & { size?: keyof typeof SIZES }) {
  return (
    <Base.Root
      data-slot="avatar"
      data-size={size}
      {...props}
      className={cn(LOOK, SIZES[size] ?? SIZES.default, className)}
    />
  );
}

export const AvatarImage = styled(Base.Image, "h-full w-full rounded-[inherit] object-cover");
export const AvatarFallback = styled(
  Base.Fallback,
  "flex h-full w-full items-center justify-center rounded-[inherit] bg-muted",
);
export const AvatarBadge = styled(
  "span",
  `absolute bottom-0 end-0 flex size-[30%] items-center justify-center rounded-full bg-primary text-primary-foreground
  ring-2 ring-background [:where(&>svg)]:size-4/5`,
  { "data-slot": "avatar-badge" },
);
export const AvatarGroup = styled(
  "div",
  "flex [:where(&>*+*)]:-ms-2 [:where(&>*)]:ring-2 [:where(&>*)]:ring-background",
);
export const AvatarGroupCount = styled(
  "div",
  `relative flex size-10 shrink-0 items-center justify-center rounded-full bg-muted text-sm text-muted-foreground
  ${ICONS} [[data-size=sm]~&]:size-7 [[data-size=sm]~&]:text-xs [[data-size=lg]~&]:size-12`,
);
