import type { ComponentProps } from "react";
import { Button, type ButtonLook } from "../button.js";
import { type Render, renderAsChild } from "../shared/render.js";
import { slotted } from "../shared/slotted.js";
import { styled } from "../shared/styled.js";
import { cn } from "../shared/utils.js";
import { flags, type Flow, type Status, useFlow } from "./state.js";

interface ActionState {
  visible: boolean;
  disabled: boolean;
  status: Status | undefined;
}

type ActionProps = ComponentProps<"button"> & ButtonLook & Render<ActionState>;

const Text = slotted("div", "text-xs font-medium tabular-nums text-muted-foreground");

export function QuestionnaireProgress({ children, ...props }: ComponentProps<"div"> & Render<Flow["position"]>) {
  const { position } = useFlow();
  const { current, total, first, last } = position;
  const text = `Question ${current} of ${total}`;
  return (
    <Text
      role="progressbar"
      aria-label="Questionnaire progress"
      aria-valuemin={1}
      aria-valuemax={total}
      aria-valuenow={current}
      aria-valuetext={text}
      data-current={current}
      data-total={total}
      {...flags({ first, last })}
      {...renderAsChild<ComponentProps<"div">, Flow["position"]>({ ...props, children: children ?? text }, position)}
    />
  );
}

export const QuestionnaireActions = styled("div", "flex w-full items-center justify-end gap-2");

/** It stays mounted while it does not apply. */
function Action({ visible, act, onClick, className, ...props }: ActionProps & { visible: boolean; act?: () => void }) {
  const state = { visible, disabled: Boolean(props.disabled), status: useFlow().step?.status };
  return (
    <Button
      type="button"
      hidden={!visible}
      inert={!visible}
      data-status={state.status}
      {...flags({ visible, hidden: !visible, disabled: state.disabled })}
      {...renderAsChild<ComponentProps<"button">, ActionState>(props, state)}
      className={cn("[&[hidden]]:hidden", className)}
      onClick={(event) => {
        onClick?.(event);
        if (!event.defaultPrevented) act?.();
      }}
    />
  );
}

export function QuestionnairePrevious({ children = "Previous", className, ...props }: ActionProps) {
  const { position, previous } = useFlow();
  return (
    <Action variant="outline" {...props} visible={!position.first} act={previous} className={cn("me-auto", className)}>
      {children}
    </Action>
  );
}

export function QuestionnaireSkip({ children = "Skip", ...props }: ActionProps) {
  const { step, skip } = useFlow();
  return (
    <Action variant="ghost" {...props} visible={step?.required === false} act={skip}>
      {children}
    </Action>
  );
}

export function QuestionnaireNext({ children = "Next", ...props }: ActionProps) {
  const { position, next } = useFlow();
  return (
    <Action {...props} visible={!position.last} act={next}>
      {children}
    </Action>
  );
}

export function QuestionnaireSubmit({ children = "Submit", ...props }: ActionProps) {
  return (
    <Action type="submit" {...props} visible={useFlow().position.last}>
      {children}
    </Action>
  );
}
