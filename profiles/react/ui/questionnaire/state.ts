// What a questionnaire and its items tell the parts inside them.
import { createContext, use } from "react";

export type Status = "unanswered" | "answered" | "skipped";
export type Shortcuts = "letters" | "numbers";

/** An enabled item, as the form knows it. */
export interface Step {
  name: string;
  element: HTMLFieldSetElement;
  required: boolean;
  status: Status;
  valid: boolean;
  showError(): void;
  skip(): void;
}

export interface Flow {
  step: Step | undefined;
  position: { current: number; total: number; first: boolean; last: boolean };
  shortcuts: Shortcuts | undefined;
  /** How often the form has been reset. */
  resets: number;
  /** Returns the way to take the step out again. */
  register(step: Step): () => void;
  previous(): void;
  next(): void;
  skip(): void;
}

/** What an item's inputs hold. They keep their own state, as in any form, and the item reads it. */
export interface Answers {
  /** The values of the enabled choices. */
  offered: string[];
  chosen: string[];
  /** Whether the free text has any. */
  filled: boolean;
}

export interface Question extends Answers {
  /** The name under which its answers are sent. A skipped item has none. */
  field: string | undefined;
  id: string;
  required: boolean;
  multiple: boolean;
  invalid: boolean;
  read(): void;
}

export const FlowContext = createContext<Flow | undefined>(undefined);
export const QuestionContext = createContext<Question | undefined>(undefined);

export const useFlow = () => use(FlowContext) ?? misplaced("Questionnaire");
export const useQuestion = () => use(QuestionContext) ?? misplaced("QuestionnaireItem");

function misplaced(parent: string): never {
  throw new Error(`This part of a questionnaire has to be inside a <${parent}>.`);
}

export const isChoice = (element: Element) => element.matches("input:is([type=radio], [type=checkbox])");
export const inputsOf = (item: Element) =>
  Array.from(item.querySelectorAll<HTMLInputElement>("input[data-answer]:enabled"));

/** An attribute `data-<name>` for each state that holds. */
export const flags = (states: Record<string, boolean | undefined>) =>
  Object.fromEntries(Object.entries(states).map(([name, holds]) => [`data-${name}`, holds ? "" : undefined]));
