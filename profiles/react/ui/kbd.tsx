// A key of the keyboard.
import { SMALL_ICONS } from "./shared/look.js";
import { styled } from "./shared/styled.js";

export const Kbd = styled(
  "kbd",
  `inline-flex h-5 min-w-5 items-center justify-center gap-1 rounded bg-muted px-1 font-sans text-xs
  text-muted-foreground ${SMALL_ICONS}`,
);
export const KbdGroup = styled("span", "inline-flex items-center gap-1");
