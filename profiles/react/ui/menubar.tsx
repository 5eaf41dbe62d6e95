// A row of menus, as in a desktop app.
import * as Base from "radix-ui/menubar";
import { directed } from "./shared/direction.js";
import { floating } from "./shared/floating.js";
import { MENU } from "./shared/look.js";
import { menuParts } from "./shared/menu.js";
import { styled } from "./shared/styled.js";

const parts = menuParts(Base);

export const Menubar = styled(directed(Base.Root), "flex h-10 items-center gap-1 rounded-md border bg-background p-1");
export const MenubarMenu = Base.Menu;
export const MenubarTrigger = styled(
  Base.Trigger,
  "select-none rounded px-3 py-1.5 text-sm font-medium outline-none focus:bg-accent data-[state=open]:bg-accent",
);
export const MenubarPortal = Base.Portal;
export const MenubarGroup = Base.Group;
export const MenubarRadioGroup = Base.RadioGroup;
export const MenubarSub = Base.Sub;
export const MenubarItem = parts.Item;
export const MenubarCheckboxItem = parts.CheckboxItem;
export const MenubarRadioItem = parts.RadioItem;
export const MenubarLabel = parts.Label;
export const MenubarSeparator = parts.Separator;
export const MenubarShortcut = parts.Shortcut;
export const MenubarSubTrigger = parts.SubTrigger;
export const MenubarSubContent = parts.SubContent;

export const MenubarContent = floating(Base, MENU, { sideOffset: 8 });
