import type { KeyboardEvent } from "react";
import { directionOf } from "../shared/direction.js";
import { type Flow, inputsOf, isChoice } from "./state.js";

/** Acts on a key that was pressed in a questionnaire, and returns whether it was one of its own. */
export function handleKey(event: KeyboardEvent<HTMLFormElement>, flow: Flow): boolean {
  const { key, currentTarget: form } = event;
  const { step } = flow;
  const target = event.target as HTMLInputElement;
  if (!step || !form.contains(target)) return false;
  const inputs = inputsOf(step.element);
  const isCommand = event.ctrlKey || event.metaKey;
  const isTyping = target.matches("input, textarea, select") && !isChoice(target);

  if (key === "Enter" && (isCommand || inputs.includes(target))) {
    if (isCommand || isTyping || target.checked) flow.next();
    else target.click();
    return true;
  }
  if (isCommand || event.altKey) return false;

  if ((key === "ArrowDown" || key === "ArrowUp") && (event.target === step.element || inputs.includes(target))) {
    if (isTyping && (target.value || /^(number|date|time|month|week)/.test(target.type))) return false;
    const from = inputs.indexOf(target);
    const input = inputs.at(key === "ArrowDown" ? (from + 1) % inputs.length : Math.max(from, 0) - 1);
    input?.focus();
    if (input?.type === "radio") input.click();
    return true;
  }
  if (isTyping) return false;

  if ((key === "ArrowLeft" || key === "ArrowRight") && target.type !== "radio") {
    if ((key === "ArrowLeft") === (directionOf(form) === "ltr")) flow.previous();
    else if (step.status !== "unanswered" && !flow.position.last) flow.next();
    return true;
  }

  const choice = inputs.find((input) => input.getAttribute("aria-keyshortcuts") === key.toUpperCase());
  choice?.focus();
  choice?.click();
  return choice !== undefined;
}
