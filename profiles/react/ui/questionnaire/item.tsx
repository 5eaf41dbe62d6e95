import { useComposedRefs } from "radix-ui/internal";
import { type ComponentProps, useCallback, useId, useLayoutEffect, useRef, useState } from "react";
import { MUTED } from "../shared/look.js";
import { type Render, renderAsChild } from "../shared/render.js";
import { slotted } from "../shared/slotted.js";
import { cn } from "../shared/utils.js";
import {
  type Answers,
  flags,
  inputsOf,
  isChoice,
  QuestionContext,
  type Status,
  useFlow,
  useQuestion,
} from "./state.js";

interface ItemProps extends Omit<ComponentProps<"fieldset">, "name"> {
  name: string;
  /** It cannot be skipped. */
  required?: boolean;
  multiple?: boolean;
  /** The verdict of a validator of the source's own. */
  invalid?: boolean;
  onStatusChange?: (status: Status) => void;
}

function answersIn(item: Element): Answers {
  const inputs = inputsOf(item);
  const choices = inputs.filter(isChoice);
  return {
    offered: choices.map(({ value }) => value),
    chosen: choices.filter(({ checked }) => checked).map(({ value }) => value),
    filled: inputs.some((input) => !isChoice(input) && input.value.trim() !== ""),
  };
}

function clearChoices(item: Element): void {
  for (const input of inputsOf(item)) input.checked = false;
}

export function QuestionnaireItem(given: ItemProps) {
  const {
    name,
    required = false,
    multiple = false,
    invalid: rejected = false,
    onStatusChange,
    onChange,
    className,
    ref,
    ...props
  } = given;
  const { disabled } = props;
  const { step, resets, register } = useFlow();
  const id = useId();
  const fieldset = useRef<HTMLFieldSetElement>(null);
  const [answers, setAnswers] = useState<Answers>({ offered: [], chosen: [], filled: false });
  const [skipped, setSkipped] = useState(false);
  const [tried, setTried] = useState(false);

  const read = useCallback(() => {
    if (!fieldset.current) return;
    const now = answersIn(fieldset.current);
    setAnswers((before) => (JSON.stringify(before) === JSON.stringify(now) ? before : now));
  }, []);
  useLayoutEffect(read);
  useLayoutEffect(() => {
    setSkipped(false);
    setTried(false);
  }, [resets]);

  const status: Status = skipped ? "skipped" : answers.chosen.length > 0 || answers.filled ? "answered" : "unanswered";
  const valid = !rejected && status !== "unanswered";
  useLayoutEffect(() => {
    if (disabled) return;
    const element = fieldset.current!;
    const skip = () => {
      clearChoices(element);
      setSkipped(true);
    };
    return register({ name, element, required, status, valid, skip, showError: () => setTried(true) });
  }, [register, name, disabled, required, status, valid]);

  const told = useRef<Status>("unanswered");
  useLayoutEffect(() => {
    if (told.current !== status) onStatusChange?.((told.current = status));
  });

  const active = step?.name === name;
  const invalid = rejected || (tried && !valid);
  return (
    <QuestionContext value={{ ...answers, field: skipped ? undefined : name, id, required, multiple, invalid, read }}>
      <fieldset
        tabIndex={-1}
        hidden={!active}
        inert={!active}
        aria-invalid={invalid || undefined}
        aria-describedby={`${id}hint ${id}error`}
        data-status={status}
        {...flags({ active, required, multiple, disabled, invalid })}
        {...props}
        ref={useComposedRefs(ref, fieldset)}
        className={cn("flex min-w-0 flex-col gap-3 outline-none [&[hidden]]:hidden", className)}
        onChange={(event) => {
          onChange?.(event);
          // Free text takes the place of a single choice.
          if (!multiple && (event.target as Element).matches("[data-answer=text]")) clearChoices(event.currentTarget);
          setSkipped(false);
          read();
        }}
      />
    </QuestionContext>
  );
}

const Legend = slotted("legend", "");
const Paragraph = slotted("p", "");

export function QuestionnaireTitle({ className, ...props }: ComponentProps<typeof Legend>) {
  return <Legend {...props} className={cn(!props.render && "mb-3 font-medium [&+p]:-mt-2", className)} />;
}

export function QuestionnaireDescription({ className, ...props }: ComponentProps<typeof Paragraph>) {
  return <Paragraph id={`${useQuestion().id}hint`} {...props} className={cn(MUTED, className)} />;
}

/** It shows once its item has failed validation. */
export function QuestionnaireError({
  className,
  children,
  ...props
}: ComponentProps<"p"> & Render<{ invalid: boolean }>) {
  const { id, invalid, required } = useQuestion();
  const message = children ?? (required ? "Answer this question to go on." : "Answer this question, or skip it.");
  return (
    <Paragraph
      id={`${id}error`}
      role="alert"
      hidden={!invalid}
      {...flags({ invalid })}
      {...renderAsChild<ComponentProps<"p">, { invalid: boolean }>(
        { ...props, children: invalid && message },
        { invalid },
      )}
      className={cn("mt-2 text-sm text-destructive", className)}
    />
  );
}
