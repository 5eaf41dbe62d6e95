// A preview that opens while its trigger is hovered or focused.
import * as Base from "radix-ui/hover-card";
import { Children, type ComponentProps, isValidElement, type ReactElement } from "react";
import { floating } from "./shared/floating.js";
import { FLOATING } from "./shared/look.js";
import { type Render, renderAsChild } from "./shared/render.js";

interface Delays {
  /** The same as the card's `openDelay`. */
  delay?: number;
  closeDelay?: number;
}

export function HoverCard(props: ComponentProps<typeof Base.Root>) {
  const trigger = Children.toArray(props.children).find(
    (child) => isValidElement(child) && child.type === HoverCardTrigger,
  ) as ReactElement<Delays> | undefined;
  return <Base.Root openDelay={trigger?.props.delay} closeDelay={trigger?.props.closeDelay} {...props} />;
}

export function HoverCardTrigger(given: ComponentProps<typeof Base.Trigger> & Render & Delays) {
  const { delay: _delay, closeDelay: _closeDelay, ...props } = given;
  return <Base.Trigger {...renderAsChild(props)} />;
}

export const HoverCardContent = floating(Base, `${FLOATING} w-64 p-4`, { sideOffset: 4 });
