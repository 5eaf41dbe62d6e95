// A bordered panel.
import { MUTED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";

const SIZES = { default: "[--card-spacing:1.5rem]", sm: "text-sm [--card-spacing:1rem]" };
// Older sources pad the top of a card's first part themselves. Newer ones expect the card to, also after a rule.
const PART = `px-[var(--card-spacing,1.5rem)] pb-[var(--card-spacing,1.5rem)]
  [:where(&:is([data-slot=card]>:first-child,.border-b+*,.border-t))]:pt-[var(--card-spacing,1.5rem)]`;
// A header that the source made a row stays one.
const WITH_ACTION = `[&.flex-col:has(>[data-slot=card-action])]:grid
  [&.flex-col:has(>[data-slot=card-action])]:grid-cols-[minmax(0,1fr)_auto]
  [&.flex-col:has(>[data-slot=card-action])]:gap-y-1.5 [&.flex-col:has(>[data-slot=card-action])]:space-y-0
  [:where(&:has(>[data-slot=card-action])>*)]:col-start-1`;

export const Card = varied(
  "div",
  "rounded-lg border bg-card text-card-foreground shadow-sm [:where(&>img:first-child)]:rounded-t-[inherit]",
  { size: SIZES },
  { "data-slot": "card" },
);
export const CardHeader = styled("div", `flex flex-col space-y-1.5 p-[var(--card-spacing,1.5rem)] ${WITH_ACTION}`, {
  "data-slot": "card-header",
});
export const CardTitle = styled(
  "h3",
  "text-2xl/none font-semibold tracking-tight [[data-size=sm]>*>&[class*='text-2xl/']]:text-base/none",
  { "data-slot": "card-title" },
);
export const CardDescription = styled("div", MUTED, { "data-slot": "card-description" });
export const CardAction = styled("div", "col-start-2 row-span-2 row-start-1 ms-auto self-start ps-2", {
  "data-slot": "card-action",
});
export const CardContent = styled("div", PART, { "data-slot": "card-content" });
export const CardFooter = styled("div", `flex items-center ${PART}`, { "data-slot": "card-footer" });
