import { type ComponentProps, useCallback, useState } from "react";
import { flushSync } from "react-dom";
import { cn } from "../shared/utils.js";
import { handleKey } from "./keys.js";
import { flags, type Flow, FlowContext, inputsOf, type Shortcuts, type Step } from "./state.js";

interface QuestionnaireProps extends ComponentProps<"form"> {
  /** The name of the item that shows. */
  item?: string;
  defaultItem?: string;
  onItemChange?: (item: string) => void;
  /** The order of the items, if it is not that in which they are written. */
  items?: readonly { name: string }[];
  /** Gives each choice a key. */
  shortcuts?: Shortcuts;
}

export function Questionnaire(given: QuestionnaireProps) {
  const { item, defaultItem, onItemChange, items, shortcuts, onSubmit, onReset, onKeyDown, className, ...props } =
    given;
  const [registered, setRegistered] = useState<Step[]>([]);
  const [own, setOwn] = useState(defaultItem);
  const [resets, setResets] = useState(0);
  const register = useCallback((step: Step) => {
    setRegistered((others) => [...others, step]);
    return () => setRegistered((all) => all.filter((other) => other !== step));
  }, []);

  const rank = (step: Step) => items?.findIndex(({ name }) => name === step.name) ?? 0;
  const written = (a: Step, b: Step) =>
    a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  const steps = registered.toSorted((a, b) => rank(a) - rank(b) || written(a, b));
  const at = Math.max(
    steps.findIndex(({ name }) => name === (item ?? own)),
    0,
  );
  const step = steps[at];
  const position = { current: step ? at + 1 : 0, total: steps.length, first: at === 0, last: at >= steps.length - 1 };

  function show(target: Step | undefined): void {
    if (!target || target === step) return;
    flushSync(() => {
      setOwn(target.name);
      onItemChange?.(target.name);
    });
    target.element.focus();
  }

  function refuse(target: Step): void {
    target.showError();
    show(target);
    inputsOf(target.element)[0]?.focus();
  }

  const advance = () => (position.last ? step?.element.form?.requestSubmit() : show(steps[at + 1]));
  const flow: Flow = {
    step,
    position,
    shortcuts,
    resets,
    register,
    previous: () => show(steps[at - 1]),
    next: () => (step && !step.valid ? refuse(step) : advance()),
    skip() {
      flushSync(() => step?.skip());
      advance();
    },
  };
  return (
    <FlowContext value={flow}>
      <form
        noValidate
        data-current={position.current}
        data-total={position.total}
        data-shortcuts={shortcuts}
        {...flags({ first: position.first, last: position.last })}
        {...props}
        className={cn("flex w-full flex-col gap-4", className)}
        onSubmit={(event) => {
          const invalid = steps.find(({ valid }) => !valid);
          if (!invalid) return onSubmit?.(event);
          event.preventDefault();
          refuse(invalid);
        }}
        onReset={(event) => {
          onReset?.(event);
          if (event.defaultPrevented) return;
          show(steps.find(({ name }) => name === defaultItem) ?? steps[0]);
          // The browser resets the inputs after the event.
          setTimeout(() => setResets((count) => count + 1));
        }}
        onKeyDown={(event) => {
          onKeyDown?.(event);
          if (!event.defaultPrevented && !event.nativeEvent.isComposing && handleKey(event, flow))
            event.preventDefault();
        }}
      />
    </FlowContext>
  );
}
