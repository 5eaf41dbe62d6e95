// A field with icons, text or buttons inside its border.
import type { ComponentProps, MouseEvent } from "react";
import { Button } from "./button.js";
import { ICONS, MUTED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

const CONTROL =
  `min-w-0 flex-1 bg-transparent px-3 text-sm outline-none placeholder:text-muted-foreground
  disabled:cursor-not-allowed`;
const SIZES = { xs: "h-7 gap-1 px-2", sm: "h-8 px-2.5", "icon-xs": "size-7 p-0", "icon-sm": "size-8 p-0" };

export const InputGroup = styled(
  "div",
  `relative flex h-10 w-full min-w-0 items-center rounded-md border border-input bg-background ring-ring
  ring-offset-background has-[>textarea,>[data-align^=block]]:h-auto has-[>[data-align^=block]]:flex-col
  has-[>[data-align^=block]]:items-stretch has-[>[data-slot=input-group-control]:focus-visible]:ring-2
  has-[>[data-slot=input-group-control]:focus-visible]:ring-offset-2
  has-[>[data-slot=input-group-control]:disabled]:opacity-50 has-[>[aria-invalid=true]]:border-destructive
  [:where(&:has(>[data-align=inline-start]))>input]:ps-2 [:where(&:has(>[data-align=inline-end]))>input]:pe-2`,
  { role: "group", "data-slot": "input-group" },
);
export const InputGroupInput = styled("input", `${CONTROL} self-stretch py-2`, { "data-slot": "input-group-control" });
export const InputGroupTextarea = styled("textarea", `${CONTROL} min-h-16 flex-auto resize-none py-2.5`, {
  "data-slot": "input-group-control",
});
export const InputGroupText = styled("span", `flex items-center gap-2 ${MUTED} ${ICONS}`);

const Addon = varied("div", `flex shrink-0 cursor-text select-none items-center gap-2 ${MUTED} ${ICONS}`, {
  align: {
    "inline-start": "order-first ps-3 has-[>button:first-child]:ps-1.5",
    "inline-end": "order-last pe-3 has-[>button:last-child]:pe-1.5",
    "block-start": "order-first px-3 pt-2.5 [:where(&.border-b)]:pb-2.5",
    "block-end": "order-last px-3 pb-2.5 [:where(&.border-t)]:pt-2.5",
  },
});

/** A click on it, short of a control of its own, puts the caret in the field. */
export function InputGroupAddon({ onClick, ...props }: ComponentProps<typeof Addon>) {
  const focusField = (event: MouseEvent<HTMLDivElement>) => {
    onClick?.(event);
    const target = event.target as Element;
    // React also brings clicks here from a menu that the addon opened in a portal.
    if (!event.currentTarget.contains(target) || target.closest("a, button, input, select, textarea")) return;
    event.currentTarget.parentElement?.querySelector<HTMLElement>(":scope > :is(input, textarea)")?.focus();
  };
  return <Addon {...props} onClick={focusField} />;
}

type ButtonProps = Omit<ComponentProps<typeof Button>, "size"> & { size?: keyof typeof SIZES };

export function InputGroupButton({ size, className, ...props }: ButtonProps) {
  return (
    <Button type="button" variant="ghost" {...props} className={cn("py-0", SIZES[size!] ?? SIZES.xs, className)} />
  );
}
