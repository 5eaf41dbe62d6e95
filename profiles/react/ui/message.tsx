// A row of a conversation: an avatar beside a header, bubbles and a footer.
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

const NOTE = "flex items-center gap-1 px-3 text-xs text-muted-foreground";

export const Message = varied("div", "group/message flex w-full gap-2 text-sm", {
  align: { start: "", end: "flex-row-reverse" },
});
export const MessageGroup = styled("div", "flex flex-col gap-1.5");
// It stays level with the last bubble, and an empty one keeps the room of an avatar.
export const MessageAvatar = styled(
  "div",
  "flex min-w-10 shrink-0 justify-center self-end group-has-[[data-slot=message-footer]]/message:mb-[1.875rem]",
);
export const MessageContent = styled(
  "div",
  "flex min-w-0 flex-1 flex-col gap-1.5 group-data-[align=end]/message:items-end",
);
export const MessageHeader = styled("div", `${NOTE} self-start font-medium`);
export const MessageFooter = styled("div", `${NOTE} min-h-6`, { "data-slot": "message-footer" });
