// Sections that fold, one at a time or several.
import { ChevronDown } from "lucide-react";
import * as Base from "radix-ui/accordion";
import type { ComponentProps } from "react";
import { directed } from "./shared/direction.js";
import { FOCUS } from "./shared/look.js";
import { type Multiple, selection } from "./shared/selection.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const Root = directed(Base.Root);

export function Accordion(props: ComponentProps<typeof Base.Root> & Multiple) {
  // Base UI's has no `type`, and always lets its last open section fold.
  return <Root {...({ collapsible: !props.type, ...selection(props) } as typeof props)} />;
}

export const AccordionItem = styled(Base.Item, "border-b");

export function AccordionTrigger({ className, children, ...props }: ComponentProps<typeof Base.Trigger>) {
  const look = `group/fold flex w-full items-center justify-between gap-4 py-4 text-start font-medium hover:underline`;
  return (
    <Base.Header>
      <Base.Trigger {...props} className={cn(look, FOCUS, "disabled:opacity-50", className)}>
        {children}
        <ChevronDown size={16} className="shrink-0 transition-transform group-aria-expanded/fold:rotate-180" />
      </Base.Trigger>
    </Base.Header>
  );
}

export function AccordionContent({ className, children, ...props }: ComponentProps<typeof Base.Content>) {
  const folding = "data-[state=closed]:animate-accordion-up data-[state=open]:animate-accordion-down";
  return (
    <Base.Content {...props} className={`overflow-hidden text-sm ${folding}`}>
      <div className={cn("pb-4", className)}>{children}</div>
    </Base.Content>
  );
}
