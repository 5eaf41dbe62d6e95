// A panel that opens beside its trigger.
import * as Base from "radix-ui/popover";
import { floating } from "./shared/floating.js";
import { FLOATING, MUTED } from "./shared/look.js";
import { renderable } from "./shared/render.js";
import { styled } from "./shared/styled.js";

export const Popover = Base.Root;
export const PopoverTrigger = renderable(Base.Trigger);
export const PopoverAnchor = Base.Anchor;
export const PopoverClose = renderable(Base.Close);

export const PopoverContent = floating(Base, `${FLOATING} w-72 p-4`, { sideOffset: 4, "data-slot": "popover-content" });
export const PopoverHeader = styled("div", "flex flex-col gap-1 text-sm [:where(&:not(:last-child))]:mb-4");
export const PopoverTitle = styled("div", "font-medium");
export const PopoverDescription = styled("p", MUTED);
