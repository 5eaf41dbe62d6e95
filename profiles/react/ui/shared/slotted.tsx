import { Slot } from "radix-ui/slot";
import { type ComponentProps, createElement, type JSX, type ReactElement } from "react";
import { cn } from "./utils.js";

export interface AsChild {
  /** Gives the props to the one child, instead of drawing an element. */
  asChild?: boolean;
}

/** As `styled`, for a tag that `asChild` can replace. */
export function slotted<Tag extends keyof JSX.IntrinsicElements>(tag: Tag, classes: string) {
  return (given: ComponentProps<Tag> & AsChild): ReactElement => {
    const { asChild, className, ...props } = given as AsChild & { className?: string };
    return createElement(asChild ? Slot : (tag as string), { ...props, className: cn(classes, className) });
  };
}
