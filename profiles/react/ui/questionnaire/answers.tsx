import { type ComponentProps, useLayoutEffect } from "react";
import { Input } from "../input.js";
import { Kbd } from "../kbd.js";
import { type Render, renderAsChild } from "../shared/render.js";
import { slotted } from "../shared/slotted.js";
import { styled } from "../shared/styled.js";
import { flags, useFlow, useQuestion } from "./state.js";

interface ChoiceState {
  type: "radio" | "checkbox";
  checked: boolean;
  disabled: boolean;
  invalid: boolean;
  shortcut: string | undefined;
}

interface ChoiceProps extends Omit<ComponentProps<"label">, "onChange">, Render<ChoiceState> {
  value: string;
  checked?: boolean;
  disabled?: boolean;
  onChange?: ComponentProps<"input">["onChange"];
}

const KEYS = { letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", numbers: "123456789" };

const Box = slotted("div", "grid gap-2");
const Row = slotted(
  "label",
  `flex items-start gap-3 rounded-md border border-input px-3 py-2.5 text-sm ring-ring hover:bg-accent/50
  has-[:focus-visible]:ring-2 data-[checked]:border-primary data-[checked]:bg-primary/5 data-[disabled]:opacity-50
  data-[invalid]:border-destructive`,
);

export function QuestionnaireChoices(props: ComponentProps<"div"> & Render<{ shortcuts?: string }>) {
  const { shortcuts } = useFlow();
  return (
    <Box
      data-shortcuts={shortcuts}
      {...renderAsChild<ComponentProps<"div">, { shortcuts?: string }>(props, { shortcuts })}
    />
  );
}

export function QuestionnaireChoice(given: ChoiceProps) {
  const { value, checked: controlled, defaultChecked, disabled = false, onChange, children, ...props } = given;
  const { shortcuts } = useFlow();
  const { field, multiple, invalid, offered, chosen, read } = useQuestion();
  useLayoutEffect(read, [read, value, controlled, disabled]);
  const type = multiple ? "checkbox" : "radio";
  const checked = field !== undefined && chosen.includes(String(value));
  const shortcut = shortcuts && KEYS[shortcuts]?.[offered.indexOf(String(value))];
  const content = (
    <>
      <input
        data-answer="choice"
        {...{ type, value, defaultChecked, disabled, onChange }}
        name={field}
        checked={controlled && field !== undefined}
        aria-invalid={invalid || undefined}
        aria-keyshortcuts={shortcut}
        className="mt-0.5 size-4 shrink-0 accent-primary outline-none"
      />
      <span className="flex min-w-0 flex-1 flex-col gap-0.5">{children}</span>
      {shortcut && <Kbd aria-hidden>{shortcut}</Kbd>}
    </>
  );
  return (
    <Row
      data-type={type}
      data-shortcut={shortcut}
      {...flags({ checked, unchecked: !checked, disabled, invalid })}
      {...renderAsChild<ComponentProps<"label">, ChoiceState>(
        { ...props, children: content },
        { type, checked, disabled, invalid, shortcut },
      )}
    />
  );
}

export const QuestionnaireChoiceDescription = styled("span", "text-muted-foreground");

/** An answer in free text. It is sent when it has any, unless a single choice was made since. */
export function QuestionnaireInput(props: ComponentProps<"input">) {
  const { field, multiple, invalid, chosen, filled, read } = useQuestion();
  useLayoutEffect(read, [read, props.value, props.disabled]);
  return (
    <Input
      aria-invalid={invalid || undefined}
      {...flags({ filled, empty: !filled, disabled: props.disabled, invalid })}
      {...props}
      data-answer="text"
      name={filled && (multiple || chosen.length === 0) ? field : undefined}
    />
  );
}
