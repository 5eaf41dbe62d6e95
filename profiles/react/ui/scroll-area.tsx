// A region that scrolls, with a thin scroll bar.
import * as Base from "radix-ui/scroll-area";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { cn } from "./shared/utils.js";

const Root = directed(Base.Root);
const VIEWPORT = "size-full max-h-[inherit] rounded-[inherit] outline-offset-[-2px]";

export function ScrollArea({ className, children, ...props }: ComponentProps<typeof Base.Root>) {
  return (
    <Root {...props} className={cn("overflow-hidden", className)}>
      <Base.Viewport tabIndex={0} className={VIEWPORT}>
        {children}
      </Base.Viewport>
      <ScrollBar />
      <Base.Corner />
    </Root>
  );
}

export function ScrollBar({ className, ...props }: ComponentProps<typeof Base.Scrollbar>) {
  const size = props.orientation === "horizontal" ? "h-2.5 flex-col" : "w-2.5";
  return (
    <Base.Scrollbar {...props} className={cn("flex touch-none select-none p-0.5", size, className)}>
      <Base.Thumb className="flex-1 rounded-full bg-muted-foreground/40" />
    </Base.Scrollbar>
  );
}
