// A hint that shows while its trigger is hovered or focused. `TooltipProvider` is optional.
import * as Base from "radix-ui/tooltip";
import { type ComponentProps, createContext, use } from "react";
import { FLOATING } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const Provided = createContext(false);

export function TooltipProvider(props: ComponentProps<typeof Base.Provider>) {
  return (
    <Provided value>
      <Base.Provider delayDuration={200} {...props} />
    </Provided>
  );
}

export function Tooltip(props: ComponentProps<typeof Base.Root>) {
  const tooltip = <Base.Root {...props} />;
  return use(Provided) ? tooltip : <TooltipProvider>{tooltip}</TooltipProvider>;
}

export const TooltipTrigger = Base.Trigger;

export function TooltipContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <Base.Content sideOffset={4} {...props} className={cn(FLOATING, "px-3 py-1.5 text-sm", className)} />
    </Base.Portal>
  );
}
