// A row of a list: a picture or an icon, a title with a description, and actions.
import { Separator } from "./separator.js";
import { FOCUS, ICONS, LINKS, MUTED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

export const Item = varied(
  "div",
  `group/item flex flex-wrap items-center rounded-md border text-sm transition-colors [&:is(a,button):hover]:bg-accent
  ${FOCUS}`,
  {
    variant: { default: "border-transparent", outline: "", muted: "border-transparent bg-muted/60" },
    size: { default: "gap-4 p-4", sm: "gap-3 px-3 py-2.5", xs: "gap-2 px-2 py-1.5" },
  },
  { "data-slot": "item" },
);
export const ItemGroup = styled(
  "div",
  "flex flex-col [:where(&:has(>[data-variant=outline],>[data-variant=muted]))]:gap-3",
  { role: "list" },
);
export const ItemSeparator = styled(Separator, "");
export const ItemMedia = varied("div", `flex shrink-0 items-center justify-center gap-2 ${ICONS}`, {
  variant: {
    default: "",
    icon: "size-8 rounded-md border bg-muted",
    image: "size-10 overflow-hidden rounded-md group-data-[size=xs]/item:size-7 [&>img]:size-full [&>img]:object-cover",
  },
});
// A second one holds a figure or a date, and takes only the room that it needs.
export const ItemContent = styled(
  "div",
  "flex min-w-0 flex-1 flex-col gap-0.5 [[data-slot=item-content]+&]:flex-none",
  { "data-slot": "item-content" },
);
export const ItemTitle = styled("div", `flex items-center gap-2 font-medium ${ICONS}`);
export const ItemDescription = styled("p", `line-clamp-2 ${MUTED} ${LINKS}`);
export const ItemActions = styled("div", `flex items-center gap-2 ${ICONS}`);
export const ItemHeader = styled("div", "flex w-full items-center justify-between gap-2");
export const ItemFooter = styled("div", "flex w-full items-center justify-between gap-2");
