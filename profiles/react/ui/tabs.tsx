// Views of which one shows at a time.
import * as Base from "radix-ui/tabs";
import { type ComponentProps, createContext, use } from "react";
import { directed } from "./shared/direction.js";
import { FOCUS, ICON_GAP, ICONS } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const LISTS = { default: "rounded-md bg-muted p-1", line: "gap-1" };
const TRIGGER = `inline-flex items-center justify-center whitespace-nowrap px-3 py-1.5 text-sm font-medium
  transition-colors disabled:opacity-50 data-[state=active]:text-foreground ${FOCUS} ${ICONS} ${ICON_GAP}`;
const RAISED = "rounded data-[state=active]:bg-background data-[state=active]:shadow-sm";
const LINED = "border-transparent data-[state=active]:border-foreground";

const Root = directed(Base.Root);
const Upright = createContext(false);
const Lined = createContext(false);

export function Tabs({ className, ...props }: ComponentProps<typeof Base.Root>) {
  const upright = props.orientation === "vertical";
  return (
    <Upright value={upright}>
      <Root {...props} className={cn(upright && "flex gap-4", className) || undefined} />
    </Upright>
  );
}

export function TabsList({
  variant,
  className,
  ...props
}: ComponentProps<typeof Base.List> & { variant?: keyof typeof LISTS }) {
  const axis = use(Upright) ? "h-fit flex-col" : "h-10 items-center justify-center";
  return (
    <Lined value={variant === "line"}>
      <Base.List
        {...props}
        className={cn("inline-flex text-muted-foreground", axis, LISTS[variant!] ?? LISTS.default, className)}
      />
    </Lined>
  );
}

export function TabsTrigger({ className, ...props }: ComponentProps<typeof Base.Trigger>) {
  const upright = use(Upright);
  const look = use(Lined) ? [LINED, upright ? "border-e-2" : "border-b-2"] : RAISED;
  return <Base.Trigger {...props} className={cn(TRIGGER, look, upright && "justify-start", className)} />;
}

export function TabsContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  const place = use(Upright) ? "min-w-0 flex-1" : "mt-2";
  return <Base.Content {...props} className={cn(place, FOCUS, "[&[hidden]]:hidden", className)} />;
}
