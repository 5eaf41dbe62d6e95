import { type ComponentProps, createElement, type ElementType, type ReactElement } from "react";
import { cn } from "./utils.js";

/** Sources select some parts by their `data-slot`. */
export type Defaults<Base extends ElementType> = Partial<ComponentProps<Base>> & { "data-slot"?: string };

/** `base` with our classes, which the caller's `className` overrides, and with defaults for its other props. */
export function styled<Base extends ElementType>(base: Base, classes: string, defaults?: Defaults<Base>) {
  const plain = classes.replace(/\s+/g, " ") || undefined;
  return (props: ComponentProps<Base>): ReactElement =>
    createElement(base, { ...defaults, ...props, className: props.className ? cn(plain, props.className) : plain });
}
