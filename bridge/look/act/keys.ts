// Typing, and what a browser does for a key that nothing has taken.
import { topOf } from "../tree.js";
import { pause, send, unselecting } from "./events.js";

type Field = HTMLInputElement | HTMLTextAreaElement;

const NOT_TYPED = /^(button|submit|reset|checkbox|radio|file|image|hidden)$/;
const CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};

export function isField(node: Element): node is Field {
  return node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && !NOT_TYPED.test(node.type));
}

/** Through the element's own setter, since a renderer watches the property to tell its changes from a person's. */
export function enter(node: HTMLElement, value: string): void {
  const init = { inputType: value ? "insertText" : "deleteContentBackward", data: value || null };
  if (!send(node, InputEvent, "beforeinput", init)) return;
  if (isField(node)) {
    const { prototype } = node instanceof HTMLInputElement ? HTMLInputElement : HTMLTextAreaElement;
    Reflect.set(prototype, "value", node.maxLength < 0 ? value : value.slice(0, node.maxLength), node);
  } else node.textContent = value;
  send(node, InputEvent, "input", init);
}

export async function press(node: Element, chord: string): Promise<void> {
  const name = chord.replace(/^((Control|Shift|Alt|Meta)\+)*/, "");
  const key = name === "Space" ? " " : name;
  const has = (modifier: string) => chord.slice(0, -name.length).includes(modifier);
  const isLetter = [...key].length === 1;
  const code =
    key === " " ? "Space" : /^\d$/.test(key) ? `Digit${key}` : /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : key;
  const keyCode = isLetter ? key.toUpperCase().charCodeAt(0) : (CODES[key] ?? 0);
  const init = {
    key,
    code,
    keyCode,
    which: keyCode,
    ctrlKey: has("Control"),
    shiftKey: has("Shift"),
    altKey: has("Alt"),
    metaKey: has("Meta"),
  };

  const types = (isLetter || key === "Enter") && !init.ctrlKey && !init.metaKey;
  const charCode = isLetter ? key.charCodeAt(0) : keyCode;
  if (
    send(node, KeyboardEvent, "keydown", init) &&
    (!types || send(node, KeyboardEvent, "keypress", { ...init, charCode }))
  )
    unselecting(() => byDefault(node as HTMLElement, key, types));
  await pause();
  send(node, KeyboardEvent, "keyup", init);
}

function byDefault(node: HTMLElement, key: string, types: boolean): void {
  const top = topOf();
  if (key === "Escape") {
    if (top instanceof HTMLDialogElement && send(top, Event, "cancel", { bubbles: false })) top.close();
  } else if (!isField(node)) {
    const clicked = key === "Enter" ? "a[href],button,summary,[type=submit]" : "button,summary,input";
    if ((key === "Enter" || key === " ") && node.matches(clicked)) node.click();
  } else if (key === "Enter" && node instanceof HTMLInputElement) {
    const submit = node.form?.querySelector<HTMLElement>("button:not([type]),[type=submit]");
    if (submit) submit.click();
    else node.form?.requestSubmit();
  } else if (node.readOnly) return;
  else if (node instanceof HTMLInputElement && /range|number/.test(node.type) && key.startsWith("Arrow")) {
    const copy = node.cloneNode() as HTMLInputElement;
    copy.stepUp(/Up|Right/.test(key) ? 1 : -1);
    enter(node, copy.value);
  } else if (types) enter(node, node.value + (key === "Enter" ? "\n" : key));
  else if (key === "Backspace") enter(node, [...node.value].slice(0, -1).join(""));
}
