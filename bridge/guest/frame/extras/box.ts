// Draws the box of an alert, a confirm or a prompt. standins/dialogs.ts decides what it says and what OK does.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn, assign } from "../standins/tools.js";

export interface Box {
  node: HTMLElement;
  onKey(event: KeyboardEvent): void;
  /** A step of its own, since a focus trap hears of it unless the box is shielded by then. */
  focus(): void;
}

/** With `initial` it has a field, and with `onOk` a button to cancel. */
export type DrawBox = (text: string, initial?: string, onOk?: (typed: string) => void) => Box;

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
  return (text, initial, onOk) => {
    const before = document.activeElement as HTMLElement | null;
    const node = addOwn(kernel, "div", { className: "viv-dialog", role: "alertdialog", popover: "manual" });
    const add = <Tag extends "p" | "input" | "button">(tag: Tag, properties: object) =>
      node.appendChild(assign(document.createElement(tag), properties));
    const finish = (ok: boolean) => {
      node.remove();
      before?.focus({ preventScroll: true });
      if (ok) onOk?.(field?.value ?? "");
    };
    node.ariaLabel = add("p", { textContent: text }).textContent;
    const field = initial === undefined ? undefined : add("input", { value: initial, ariaLabel: text });
    if (onOk) add("button", { textContent: "Cancel", onclick: () => finish(false) });
    const ok = add("button", { textContent: "OK", onclick: () => finish(true) });
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.target !== field)) return;
      event.preventDefault();
      finish(event.key === "Enter");
    };
    // To the screen's own menus and dialogs, these would be a press outside them.
    for (const type of ["pointerdown", "mousedown", "click", "focusin"]) {
      node.addEventListener(type, (event) => event.stopPropagation());
    }
    document.body.append(node);
    node.showPopover?.();
    const focus = () => {
      // A screen that alerts as it loads must not take the keyboard from the host page.
      if (document.hasFocus()) (field ?? ok).focus();
      field?.select();
    };
    return { node, onKey, focus };
  };
}
