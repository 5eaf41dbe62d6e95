import { Slot } from "radix-ui/slot";
import { type ComponentProps, createElement, type JSX, type ReactElement } from "react";
import { type Render, renderAsChild } from "./render.js";
import type { Defaults } from "./styled.js";
import { cn } from "./utils.js";

type Tag = keyof JSX.IntrinsicElements;

export interface AsChild extends Render {
  /** Gives the props to the one child, instead of drawing an element. */
  asChild?: boolean;
}

/** As `styled`, for a tag that `asChild` or `render` can replace. */
export function slotted<Name extends Tag>(tag: Name, classes: string, defaults?: Defaults<Name>) {
  return (given: ComponentProps<Name> & AsChild): ReactElement => {
    const { asChild, className, ...props } = renderAsChild(given as AsChild & { className?: string });
    return createElement(asChild ? Slot : (tag as string), {
      ...(defaults as object),
      ...props,
      className: cn(classes, className) || undefined,
    });
  };
}

/**
 * As `slotted`, with props that choose among classes and show as `data-*` attributes.
 * The first option of each is its default, and stands in for one that does not exist.
 */
export function varied<Name extends Tag, Choices extends Record<string, Record<string, string>>>(
  tag: Name,
  classes: string,
  choices: Choices,
  defaults?: Defaults<Name>,
) {
  const Plain = slotted(tag as "div", classes, defaults as Defaults<"div">);
  return (given: ComponentProps<Name> & AsChild & { [Prop in keyof Choices]?: keyof Choices[Prop] }): ReactElement => {
    const props: Record<string, unknown> = { ...(given as object) };
    const chosen = Object.entries(choices).map(([prop, options]) => {
      const option = Object.hasOwn(options, props[prop] as string) ? (props[prop] as string) : Object.keys(options)[0]!;
      delete props[prop];
      props[`data-${prop}`] = option;
      return options[option];
    });
    return <Plain {...props} className={cn(chosen, props.className as string)} />;
  };
}
