// The frame around what is said in a conversation.
import { type ComponentProps, createContext, use } from "react";
import { FOCUS } from "./shared/look.js";
import { slotted, varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const SURFACES = {
  default: "bg-primary text-primary-foreground",
  secondary: "bg-secondary text-secondary-foreground",
  muted: "bg-muted",
  tinted: "bg-primary/15",
  outline: "border-border bg-background",
  ghost: "rounded-none border-0 p-0",
  destructive: "bg-destructive/10 text-destructive",
};

const Variant = createContext<keyof typeof SURFACES>("default");
const Frame = varied(
  "div",
  "relative flex w-fit min-w-0 max-w-[80%] flex-col gap-1 group-data-[align=end]/message:ms-auto",
  { align: { start: "", end: "ms-auto" } },
);
const Surface = slotted(
  "div",
  `max-w-full break-words rounded-2xl border border-transparent px-3 py-2 text-start text-sm
  [&:is(a,button):hover]:opacity-80 ${FOCUS}`,
);

export function Bubble({
  variant = "default",
  className,
  ...props
}: ComponentProps<typeof Frame> & { variant?: keyof typeof SURFACES }) {
  return (
    <Variant value={variant}>
      <Frame data-variant={variant} {...props} className={cn(variant === "ghost" && "max-w-full", className)} />
    </Variant>
  );
}

export function BubbleContent({ className, ...props }: ComponentProps<typeof Surface>) {
  return <Surface {...props} className={cn(SURFACES[use(Variant)] ?? SURFACES.default, className)} />;
}

export const BubbleGroup = styled("div", "flex w-full flex-col gap-1.5");
export const BubbleReactions = varied(
  "div",
  `absolute z-10 flex items-center gap-1 whitespace-nowrap rounded-full bg-muted px-1.5 py-0.5 text-sm ring-2
  ring-background has-[>button]:p-0`,
  { side: { bottom: "top-full -mt-1.5", top: "bottom-full -mb-1.5" }, align: { end: "end-3", start: "start-3" } },
);
