// A file or an image in a message or an upload list, with its state and actions.
import { Button } from "./button.js";
import { FOCUS, ICONS } from "./shared/look.js";
import { slotted, varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

export const Attachment = varied(
  "div",
  "group/file relative flex w-fit max-w-full shrink-0 snap-start rounded-lg border bg-card text-card-foreground",
  {
    state: { done: "", idle: "border-dashed", uploading: "", processing: "", error: "border-destructive/50" },
    size: { default: "gap-2.5 p-2 text-sm", sm: "gap-2 p-1.5 text-xs", xs: "gap-1.5 p-1 text-xs" },
    orientation: { horizontal: "min-w-40 items-center", vertical: "w-32 flex-col" },
  },
);
export const AttachmentGroup = styled("div", `flex snap-x gap-3 overflow-x-auto py-1 ${FOCUS}`);
export const AttachmentMedia = varied(
  "div",
  `flex size-10 shrink-0 items-center justify-center overflow-hidden rounded-md bg-muted ${ICONS}
  group-data-[size=sm]/file:size-8 group-data-[size=xs]/file:size-6 group-data-[state=error]/file:text-destructive
  [div[data-orientation=vertical]>&]:aspect-square [div[data-orientation=vertical]>&]:!size-auto`,
  { variant: { icon: "", image: "[&>img]:size-full [&>img]:object-cover" } },
);
export const AttachmentContent = styled("div", "min-w-0 flex-auto leading-tight");
export const AttachmentTitle = styled(
  "div",
  `truncate font-medium group-data-[state=uploading]/file:animate-pulse
  group-data-[state=processing]/file:animate-pulse`,
);
export const AttachmentDescription = styled(
  "div",
  "truncate text-xs text-muted-foreground group-data-[state=error]/file:text-destructive",
);
export const AttachmentActions = styled(
  "div",
  `relative z-10 flex shrink-0 items-center group-data-[orientation=vertical]/file:absolute
  group-data-[orientation=vertical]/file:end-3 group-data-[orientation=vertical]/file:top-3`,
);
export const AttachmentAction = styled(Button, "", { type: "button", variant: "ghost", size: "icon-xs" });
/** Covers the attachment, under its actions. */
export const AttachmentTrigger = slotted(
  "button",
  `absolute inset-0 rounded-[inherit] hover:bg-foreground/5 ${FOCUS}`,
  { type: "button" },
);
