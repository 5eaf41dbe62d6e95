// A library reads a `default…` prop once, as a state's first value, and React reads a `<select>`'s once. When an edit
// changes one, a control that still shows the old default takes the new one.
import { useLayoutEffect, useRef } from "react";
import type * as Forms from "react-hook-form";
import type { Kernel } from "../../../../bridge/protocol/guest.js";
import type { RevisionView } from "../../../../bridge/protocol/renderer.js";
import { nameOfKept } from "../components.js";
import {
  callHook,
  type Fiber,
  handlersOf,
  isCalledAgain,
  linksOf,
  linksOfHook,
  nextPropsOf,
  propsOf,
  reseed,
  seedOf,
  stateOf,
  steerHooks,
  wrapRenders,
} from "../internals.js";
import { areAlike, isSimple } from "./alike.js";
import { hasBeenSet } from "./dropped.js";
import { firstValueOf, isCallEdited } from "./succession.js";

/** Call it with an edit as that is rendered, and with nothing when it is over. */
export function followDefaults(revision: RevisionView | undefined): void {
  wrapRenders(
    revision &&
      ((current, next, render) =>
        nameOfKept(render) || !hasNewDefault(current, next)
          ? render
          : (...args) => renderWithNewDefaults(current, revision, () => render(...args))),
  );
}

/** `react-hook-form`, which reads its `defaultValues` once too. */
export function followDefaultValues(library: typeof Forms): object {
  function useForm(options?: Forms.UseFormProps) {
    const isEdited = isCallEdited();
    const form = library.useForm(options);
    const given = options?.defaultValues;
    const last = useRef(given);
    useLayoutEffect(() => {
      if (!isEdited || typeof given !== "object" || areAlike(last.current, given)) return;
      last.current = given;
      form.reset(given, { keepDirtyValues: true, keepErrors: true, keepTouched: true });
    });
    return form;
  }
  return { ...library, useForm };
}

function hasNewDefault(current: Fiber, next: Fiber): boolean {
  const [before, after] = [propsOf(current) ?? {}, nextPropsOf(next)];
  const isNew = (name: string) => /^default[A-Z]/.test(name) && !areAlike(before[name], after[name]);
  return before !== after && (Object.keys(before).some(isNew) || Object.keys(after).some(isNew));
}

/** Renders a library's component, and starts each of its untouched states again whose first value is another now. */
function renderWithNewDefaults(current: Fiber, revision: RevisionView, draw: () => unknown): unknown {
  const links = linksOf(current);
  const replaced: [before: unknown, after: unknown][] = [];
  let at = 0;
  const call = (name: string, args: unknown[]) => {
    const link = links[at];
    at += linksOfHook(name);
    if (!link || isCalledAgain()) return callHook(name, args, link);
    // A ref to the state's last value would have the library report a change that nobody made.
    const follows = ([before, after]: unknown[]) =>
      Object.is((stateOf(link) as { current: unknown }).current, before) && Object.is(args[0], after);
    const result = callHook(name, args, name === "useRef" && replaced.some(follows) ? undefined : link);

    // Any other first value may be an object of the library's, which it counts on keeping.
    if (name !== "useState" || !isSimple(seedOf(link)?.value) || hasBeenSet(link)) return result;
    const [state, set] = result as unknown[];
    const seed = firstValueOf(name, args);
    if (!isSimple(seed) || areAlike(seed, state)) return result;
    const undo = reseed(seed);
    revision.defer(() => revision.wasShown || undo());
    replaced.push([state, seed]);
    return [seed, set];
  };
  return steerHooks({ call }, draw);
}

export function followSelects(kernel: Kernel): void {
  let defaults: [HTMLSelectElement, unknown][] = [];
  const defaultOf = (select: HTMLSelectElement) => handlersOf(select)?.defaultValue;
  kernel.use({
    prepare: () => void (defaults = Array.from(document.querySelectorAll("select"), (it) => [it, defaultOf(it)])),
    committed() {
      for (const [select, before] of defaults.splice(0)) {
        const after = defaultOf(select);
        if (!areAlike(before, after) && handlersOf(select)?.value == null) setDefault(select, after);
      }
    },
  });
}

function setDefault(select: HTMLSelectElement, value: unknown): void {
  const options = Array.from(select.options);
  const chosen = Array.from(select.selectedOptions);
  const defaults = options.filter((option) => option.defaultSelected);
  const expected = defaults.length || select.multiple ? defaults : options.filter((it) => !it.disabled).slice(0, 1);
  const isUntouched = chosen.length === expected.length && chosen.every((option) => expected.includes(option));
  const values = [value ?? []].flat().map(String);
  for (const option of options) option.defaultSelected = values.includes(option.value);
  for (const option of options) option.selected = isUntouched ? option.defaultSelected : chosen.includes(option);
}
