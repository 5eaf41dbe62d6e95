// A menu that opens from a button.
import * as Base from "radix-ui/dropdown-menu";
import type { ComponentProps } from "react";
import { MENU } from "./shared/look.js";
import { menuParts } from "./shared/menu.js";
import { cn } from "./shared/utils.js";

const parts = menuParts(Base);

export const DropdownMenu = Base.Root;
export const DropdownMenuTrigger = Base.Trigger;
export const DropdownMenuPortal = Base.Portal;
export const DropdownMenuGroup = Base.Group;
export const DropdownMenuRadioGroup = Base.RadioGroup;
export const DropdownMenuSub = Base.Sub;
export const DropdownMenuItem = parts.Item;
export const DropdownMenuCheckboxItem = parts.CheckboxItem;
export const DropdownMenuRadioItem = parts.RadioItem;
export const DropdownMenuLabel = parts.Label;
export const DropdownMenuSeparator = parts.Separator;
export const DropdownMenuShortcut = parts.Shortcut;
export const DropdownMenuSubTrigger = parts.SubTrigger;
export const DropdownMenuSubContent = parts.SubContent;

export function DropdownMenuContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <Base.Content sideOffset={4} {...props} className={cn(MENU, className)} />
    </Base.Portal>
  );
}
