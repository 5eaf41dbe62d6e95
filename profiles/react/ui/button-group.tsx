// Buttons, fields and text, joined into one shape. Groups inside a group have room between them.
import { Separator } from "./separator.js";
import { ICONS, JOINED } from "./shared/look.js";
import { slotted, varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

export const ButtonGroup = varied(
  "div",
  `flex w-fit items-stretch has-[>[data-slot=button-group]]:gap-2 [&>input]:min-w-0 [&>input]:flex-1
  [:where(&>button)]:shrink-0 [&>[data-slot=select-trigger].w-full]:w-fit`,
  {
    orientation: {
      horizontal: `${JOINED.horizontal} [&>button.h-8]:h-auto [&>button.h-8]:min-h-8`,
      vertical: `flex-col ${JOINED.vertical}`,
    },
  },
  { role: "group", "data-slot": "button-group" },
);
export const ButtonGroupText = slotted(
  "div",
  `flex items-center gap-2 whitespace-nowrap rounded-md border border-input bg-muted px-3 text-sm font-medium ${ICONS}`,
);
export const ButtonGroupSeparator = styled(Separator, "bg-input", { orientation: "vertical" });
