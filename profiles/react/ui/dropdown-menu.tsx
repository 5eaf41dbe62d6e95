// A menu that opens from a button.
import * as Base from "radix-ui/dropdown-menu";
import { directed } from "./shared/direction.js";
import { floating } from "./shared/floating.js";
import { MENU } from "./shared/look.js";
import { menuParts } from "./shared/menu.js";
import { renderable } from "./shared/render.js";

const parts = menuParts(Base);

export const DropdownMenu = directed(Base.Root);
export const DropdownMenuTrigger = renderable(Base.Trigger);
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

export const DropdownMenuContent = floating(Base, MENU, { sideOffset: 4 });
