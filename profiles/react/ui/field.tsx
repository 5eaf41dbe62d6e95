// Lays out a form: each control with its label, hint and error. It works with any form library, or none.
import type { ComponentProps } from "react";
import { Label } from "./label.js";
import { ICONS, LINKS, MUTED, RULED } from "./shared/look.js";
import { varied } from "./shared/slotted.js";
import { styled } from "./shared/styled.js";
import { cn } from "./shared/utils.js";

// Beside a label and its hint, a small control lines up with the label.
const ROW = `flex-row items-center gap-3 [:where(&>label)]:flex-auto
  [&:has(>[data-slot=field-content]):has(>[role=checkbox],>[role=radio])]:items-start
  [:where(&:has(>[data-slot=field-content])>:is([role=checkbox],[role=radio]))]:mt-0.5`;
const ROW_IF_WIDE = `flex-col gap-2 [@container(min-width:28rem)]:flex-row [@container(min-width:28rem)]:items-center
  [@container(min-width:28rem)]:gap-3 [@container(min-width:28rem)]:[&>.w-full]:w-auto`;
const NAME = "flex items-center gap-2 text-sm/5 font-medium group-data-[disabled=true]/field:opacity-60";
/** A label around a whole field is a card to choose. */
const CARD = `has-[>[data-slot=field]]:w-full has-[>[data-slot=field]]:rounded-md has-[>[data-slot=field]]:border
  has-[>[data-slot=field]]:p-4 has-[>[data-slot=field]_[data-state=checked]]:border-primary
  has-[>[data-slot=field]_[data-state=checked]]:bg-primary/5`;

export const Field = varied(
  "div",
  "group/field flex w-full data-[invalid=true]:text-destructive",
  { orientation: { vertical: "flex-col gap-2", horizontal: ROW, responsive: ROW_IF_WIDE } },
  { role: "group", "data-slot": "field" },
);
// A container takes no width from its content, so a group is one only where a field asks how wide it is.
export const FieldGroup = styled(
  "div",
  `flex w-full flex-col gap-6 data-[slot=checkbox-group]:gap-3
  has-[[data-orientation=responsive]]:[container-type:inline-size]`,
  { "data-slot": "field-group" },
);
export const FieldSet = styled("fieldset", "flex min-w-0 flex-col gap-4");
export const FieldLegend = varied("legend", "mb-3 font-medium [&+p]:-mt-2", {
  variant: { legend: "text-base", label: "text-sm" },
});
export const FieldContent = styled("div", "flex min-w-0 flex-1 flex-col gap-1", { "data-slot": "field-content" });
export const FieldLabel = styled(Label, `${NAME} ${CARD}`, { "data-slot": "field-label" });
export const FieldTitle = styled("div", `${NAME} ${ICONS}`);
export const FieldDescription = styled("p", `font-normal ${MUTED} ${LINKS}`);

/** A line, with its children in the middle. */
export function FieldSeparator({ className, ...props }: ComponentProps<"div">) {
  return <div {...props} className={cn(MUTED, RULED, Boolean(props.children) && "gap-2", className)} />;
}

interface ErrorProps extends ComponentProps<"div"> {
  /** A form library's errors, or a schema's issues. With none, and no children, nothing is drawn. */
  errors?: readonly ({ message?: string } | string | undefined)[] | null;
}

export function FieldError({ errors, className, children, ...props }: ErrorProps) {
  const all = (errors ?? []).map((error) => (typeof error === "string" ? error : error?.message));
  const messages = [...new Set(all)].filter(Boolean);
  if (!children && messages.length === 0) return null;
  const list = (
    <ul className="list-disc space-y-1 ps-4">
      {messages.map((message) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
  return (
    <div role="alert" {...props} className={cn("text-sm font-normal text-destructive", className)}>
      {children || (messages.length > 1 ? list : messages[0])}
    </div>
  );
}
