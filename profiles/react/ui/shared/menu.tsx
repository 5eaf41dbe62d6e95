// Dropdown menus, context menus and menu bars have the same parts, each from its own Radix package.
import { Check, ChevronRight } from "lucide-react";
import type * as Menu from "radix-ui/dropdown-menu";
import type { ComponentProps } from "react";
import { MENU, MENU_ITEM, MENU_LABEL, MENU_MARK, MENU_SEPARATOR, MENU_SHORTCUT, MIRRORED } from "./look.js";
import { type Render, renderAsChild } from "./render.js";
import { styled } from "./styled.js";
import { cn } from "./utils.js";

type Part = "Item" | "CheckboxItem" | "RadioItem" | "ItemIndicator" | "Label" | "Separator" | "SubTrigger";
type Parts = Pick<typeof Menu, Part | "SubContent" | "Portal">;
type Props<Name extends keyof Parts> = ComponentProps<Parts[Name]>;

interface Inset {
  /** Lines it up with items that have a mark. */
  inset?: boolean;
}

export function menuParts(Base: Parts) {
  return {
    Item: ({
      inset,
      variant,
      className,
      ...props
    }: Props<"Item"> & Inset & Render & { variant?: "default" | "destructive" }) => (
      <Base.Item
        {...renderAsChild(props)}
        className={cn(MENU_ITEM, inset && "ps-8", variant === "destructive" && "text-destructive", className)}
      />
    ),
    CheckboxItem: ({ inset: _inset, className, children, ...props }: Props<"CheckboxItem"> & Inset) => (
      <Base.CheckboxItem {...props} className={cn(MENU_ITEM, "ps-8", className)}>
        <Base.ItemIndicator className={MENU_MARK}>
          <Check size={16} />
        </Base.ItemIndicator>
        {children}
      </Base.CheckboxItem>
    ),
    RadioItem: ({ inset: _inset, className, children, ...props }: Props<"RadioItem"> & Inset) => (
      <Base.RadioItem {...props} className={cn(MENU_ITEM, "ps-8", className)}>
        <Base.ItemIndicator className={MENU_MARK}>
          <span className="size-2 rounded-full bg-current" />
        </Base.ItemIndicator>
        {children}
      </Base.RadioItem>
    ),
    Label: ({ inset, className, ...props }: Props<"Label"> & Inset) => (
      <Base.Label {...props} className={cn(MENU_LABEL, inset && "ps-8", className)} />
    ),
    SubTrigger: ({ inset, className, children, ...props }: Props<"SubTrigger"> & Inset) => (
      <Base.SubTrigger {...props} className={cn(MENU_ITEM, "data-[state=open]:bg-accent", inset && "ps-8", className)}>
        {children}
        <ChevronRight className={`ms-auto ${MIRRORED}`} />
      </Base.SubTrigger>
    ),
    SubContent: ({ className, ...props }: Props<"SubContent">) => (
      <Base.Portal>
        <Base.SubContent {...props} className={cn(MENU, className)} />
      </Base.Portal>
    ),
    Separator: styled(Base.Separator, MENU_SEPARATOR),
    Shortcut: styled("span", MENU_SHORTCUT),
  };
}
