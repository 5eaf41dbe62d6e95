// Draws the box of an alert, a confirm or a prompt. standins/dialogs.ts decides what it says and what OK does.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn, assign } from "./tools.js";

export interface Question {
  text: string;
  /** With this it has a field. */
  initial?: string | undefined;
  canCancel?: boolean;
}

export interface Box {
  node: HTMLElement;
  onKey(event: KeyboardEvent): void;
  /** A step of its own, since a focus trap hears of it unless the box is shielded by then. */
  show(): void;
}

/** `onEnd` gets what was typed if the person pressed OK, and otherwise undefined. */
export type DrawBox = (question: Question, onEnd: (typed: string | undefined) => void) => Box;

/** The key code of any key that an input method takes. Safari ends the composition before it sends that Enter. */
const COMPOSING = 229;

const STYLE =
  ".viv-dialog{position:fixed;inset:12px 0 auto;margin:auto;z-index:2147483647;box-sizing:border-box;" +
  "width:min(380px,92%);max-height:90%;overflow:auto;padding:14px;border:1px solid #8886;border-radius:10px;" +
  "background:Canvas;color:CanvasText;box-shadow:0 8px 30px #0005;font:14px/1.4 system-ui,sans-serif;" +
  "text-align:right;pointer-events:auto}.viv-dialog *{all:revert;font:inherit}" +
  ".viv-dialog p{margin:0;text-align:left;white-space:pre-wrap;overflow-wrap:anywhere}" +
  ".viv-dialog input{box-sizing:border-box;width:100%;margin-top:10px;padding:5px}" +
  ".viv-dialog button{margin:12px 0 0 8px;padding:4px 14px}";

export function boxDrawer(kernel: Kernel): DrawBox {
  addOwn(kernel, "style", { textContent: STYLE });
  return ({ text, initial, canCancel }, onEnd) => {
    // Beside a modal <dialog>, only a later one can be pressed.
    const isOverModal = !!document.querySelector("dialog:modal");
    const properties = { className: "viv-dialog", role: "alertdialog" };
    const node = addOwn(kernel, isOverModal ? "dialog" : "div", properties);
    const add = <Tag extends "p" | "input" | "button">(tag: Tag, properties: object) =>
      node.appendChild(assign(document.createElement(tag), properties));
    const finish = (ok: boolean) => onEnd(ok ? (field?.value ?? "") : undefined);
    node.ariaLabel = add("p", { textContent: text }).textContent;
    const field = initial === undefined ? undefined : add("input", { value: initial, ariaLabel: text });
    if (canCancel) add("button", { textContent: "Cancel", onclick: () => finish(false) });
    const ok = add("button", { textContent: "OK", onclick: () => finish(true) });

    let hasOwnKey = false;
    const onKey = (event: KeyboardEvent) => {
      // The rest of the key press that asked the question, or its repeats, must not answer it.
      hasOwnKey ||= event.type === "keydown" && !event.repeat;
      if (!hasOwnKey) return event.preventDefault();
      if (event.type !== "keydown" || event.isComposing || event.keyCode === COMPOSING) return;
      if (event.key !== "Escape" && (event.key !== "Enter" || event.target !== field)) return;
      event.preventDefault();
      finish(event.key === "Enter");
    };
    // To the screen's own menus and dialogs, these would be a press outside them.
    for (const type of ["pointerdown", "mousedown", "click", "focusin"]) {
      node.addEventListener(type, (event) => event.stopPropagation());
    }
    const show = () => {
      document.body.append(node);
      if (node instanceof HTMLDialogElement) node.showModal();
      else assign(node, { popover: "manual" }).showPopover?.();
      (field ?? ok).focus();
      field?.select();
    };
    return { node, onKey, show };
  };
}
