// A menu that opens on a right click or a long press.
import * as Base from "radix-ui/context-menu";
import { directed } from "./shared/direction.js";
import { floating } from "./shared/floating.js";
import { MENU } from "./shared/look.js";
import { menuParts } from "./shared/menu.js";
import { renderable } from "./shared/render.js";

const parts = menuParts(Base);

export const ContextMenu = directed(Base.Root);
export const ContextMenuTrigger = renderable(Base.Trigger);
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

export const ContextMenuContent = floating(Base, MENU);
