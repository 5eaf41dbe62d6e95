// A note between the messages of a conversation: a status, an event or a date.
import { FOCUS, ICONS, LINKS, MUTED, RULED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const LOOK = `flex w-full items-center gap-2 text-start [&:is(a,button):hover]:text-foreground ${MUTED} ${FOCUS}
  ${ICONS}`;
const VARIANTS = { default: "", border: "border-b pb-2", separator: RULED };

export function markerVariants({
  variant,
  className,
}: { variant?: keyof typeof VARIANTS; className?: string } = {}): string {
  return cn(LOOK, VARIANTS[variant ?? "default"], className);
}

export const Marker = varied("div", LOOK, { variant: VARIANTS });
export const MarkerIcon = styled("span", `flex shrink-0 ${ICONS}`, { "aria-hidden": true });
export const MarkerContent = styled("span", `min-w-0 ${LINKS}`);
