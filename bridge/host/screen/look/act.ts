// Has the frame do one thing to one element, and words its refusal.
import { INVALID_PARAMS, RpcError, STALE_ELEMENT_REFERENCE } from "../../../protocol/errors.js";
import { type Action, type LookMethods, REFUSALS } from "../../../protocol/look.js";
import { expect, expectShape } from "../../expect.js";
import { fields, list, oneOf, text } from "../link/validate.js";
import type { Parts } from "../parts.js";
import { readSummary } from "../select/validate.js";
import { lookingAt } from "./frame.js";
import { quote } from "./outline.js";

type Target = Parameters<LookMethods["act"]>[0]["target"];

const ACTIONS = {
  click: "boolean",
  fill: "string",
  select: "string",
  press: "name",
  hover: "boolean",
  scroll: "boolean",
} as const;
const KEY =
  /^((Control|Shift|Alt|Meta)\+)*(.|Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F\d\d?)$/u;

/** The action alone, as the frame is sent it. */
export function readAction(action: unknown, what: string): Action {
  expectShape(action, what, ACTIONS);
  const given = Object.entries(action as object).filter(([, value]) => value !== undefined);
  const [name, value] = given[0] ?? [];
  expect(given.length === 1 && value !== false, `${what} must have one of ${Object.keys(ACTIONS).join(", ")}.`);
  expect(
    name !== "press" || KEY.test(value),
    `"${value}" is not a key. One is written as "Enter", "a" or "Shift+Tab".`,
  );
  return Object.fromEntries(given) as Action;
}

export async function act(parts: Parts, target: string, action: Action): Promise<void> {
  expect(typeof target === "string", "act takes a ref or an id.");
  await actOn(parts, target, readAction(action, "The action"));
}

export async function actOn(parts: Parts, target: Target, action: Action): Promise<void> {
  const answer = await lookingAt(parts).ask("act", { target, action });
  if (!answer) return;
  const given = fields(answer);
  const reason = oneOf(given.reason, [...REFUSALS]);
  const by = given.by ? readSummary(given.by) : null;
  const choices = list(given.choices, 20).map((it) => quote(text(it, 100)));
  const among = choices.length ? ` There are: ${choices.join(", ")}.` : "";
  const it =
    typeof target === "string"
      ? `The element "${target}"`
      : `The ${target.role}${target.name ? ` ${quote(target.name)}` : ""}`;
  const message = {
    missing: `${it} is not on the screen.${among}`,
    ambiguous: `${it} could be more than one element.${among}`,
    hidden: `${it} cannot be seen.`,
    covered: `${it} is covered by ${by ? `the <${by.tag}> "${by.id}"` : "an open dialog or menu"}.`,
    disabled: `${it} is disabled or read-only.`,
    unfit: `${it} is not one that a person can ${Object.keys(action)[0]}.`,
    "no-option": `${it} has no such option.${among}`,
  }[reason];
  if (reason === "missing" && typeof target === "string")
    throw new RpcError(STALE_ELEMENT_REFERENCE, message, { reason, refs: [target] });
  throw new RpcError(INVALID_PARAMS, message, { reason, by });
}
