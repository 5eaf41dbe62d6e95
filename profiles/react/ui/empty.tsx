// What shows in the place of a list or a page that has nothing yet.
import { LARGE_ICONS, LINKS, MUTED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

export const Empty = styled(
  "div",
  "flex min-w-0 flex-1 flex-col items-center justify-center gap-6 rounded-lg border-dashed p-8 text-center",
);
export const EmptyHeader = styled("div", "flex max-w-sm flex-col items-center gap-2");
export const EmptyMedia = varied("div", "mb-2 flex items-center justify-center", {
  variant: { default: "", icon: `size-11 rounded-lg bg-muted ${LARGE_ICONS}` },
});
export const EmptyTitle = styled("div", "text-lg font-semibold leading-tight");
export const EmptyDescription = styled("div", `${MUTED} ${LINKS}`);
export const EmptyContent = styled("div", "flex w-full max-w-sm flex-col items-center gap-4 text-sm");
