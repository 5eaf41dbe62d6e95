import { type ComponentProps, createElement, type ElementType, type ReactElement } from "react";
import { usePlaceDirection } from "./direction.js";
import { cn } from "./utils.js";

type Side = "top" | "right" | "bottom" | "left" | "inline-start" | "inline-end";

/** Content that opens beside its trigger, in a portal, and runs the way that the trigger's place does. */
export function floating<Content extends ElementType>(
  { Portal, Content }: { Portal: ElementType; Content: Content },
  classes: string,
  defaults?: object,
) {
  return function Floating(given: Omit<ComponentProps<Content>, "side"> & { side?: Side }): ReactElement {
    const { side: asked, className, ...props } = given as ComponentProps<"div"> & { side?: Side };
    const [dir, marker] = usePlaceDirection(props.dir);
    const [start, end] = dir === "rtl" ? ["right", "left"] : ["left", "right"];
    const side = asked === "inline-start" ? start : asked === "inline-end" ? end : asked;
    return (
      <>
        {marker}
        <Portal>
          {createElement(Content, { ...defaults, ...props, side, dir, className: cn(classes, className) })}
        </Portal>
      </>
    );
  };
}
