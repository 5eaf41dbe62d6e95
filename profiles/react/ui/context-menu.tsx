// A menu that opens on a right click or a long press.
import * as Base from "radix-ui/context-menu";
import type { ComponentProps } from "react";
import { MENU } from "./shared/look.js";
import { menuParts } from "./shared/menu.js";
import { cn } from "./shared/utils.js";

const parts = menuParts(Base);

export const ContextMenu = Base.Root;
export const ContextMenuTrigger = Base.Trigger;
export const ContextMenuPortal = Base.Portal;
export const ContextMenuGroup = Base.Group;
export const ContextMenuRadioGroup = Base.RadioGroup;
export const ContextMenuSub = Base.Sub;
export const ContextMenuItem = parts.Item;
export const ContextMenuCheckboxItem = parts.CheckboxItem;
export const ContextMenuRadioItem = parts.RadioItem;
export const ContextMenuLabel = parts.Label;
export const ContextMenuSeparator = parts.Separator;
export const ContextMenuShortcut = parts.Shortcut;
export const ContextMenuSubTrigger = parts.SubTrigger;
export const ContextMenuSubContent = parts.SubContent;

export function ContextMenuContent({ className, ...props }: ComponentProps<typeof Base.Content>) {
  return (
    <Base.Portal>
      <Base.Content {...props} className={cn(MENU, className)} />
    </Base.Portal>
  );
}
