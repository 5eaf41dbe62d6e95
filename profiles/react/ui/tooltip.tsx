// A hint that shows while its trigger is hovered or focused. `TooltipProvider` is optional.
import * as Base from "radix-ui/tooltip";
import { type ComponentProps, createContext, use } from "react";
import { floating } from "./shared/floating.js";
import { FLOATING } from "./shared/look.js";
import { renderable } from "./shared/render.js";

const Provided = createContext(false);

export function TooltipProvider({ delay = 200, ...props }: ComponentProps<typeof Base.Provider> & { delay?: number }) {
  return (
    <Provided value>
      <Base.Provider delayDuration={delay} {...props} />
    </Provided>
  );
}

export function Tooltip(props: ComponentProps<typeof Base.Root>) {
  const tooltip = <Base.Root {...props} />;
  return use(Provided) ? tooltip : <TooltipProvider>{tooltip}</TooltipProvider>;
}

export const TooltipTrigger = renderable(Base.Trigger);

export const TooltipContent = floating(Base, `${FLOATING} px-3 py-1.5 text-sm`, { sideOffset: 4 });
