// alert, confirm and prompt, drawn inside the frame. Nothing can wait for a person, so confirm and prompt answer
// "cancel" at once. If the person then presses OK, the event that asked is sent again, and this time gets their answer.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn, assign, define } from "./tools.js";

type Answer = [question: string, value: string | true];

const STYLE =
  ".viv-dialog{position:fixed;inset:12px 0 auto;margin:auto;z-index:2147483647;box-sizing:border-box;" +
  "width:min(380px,92%);max-height:90%;overflow:auto;padding:14px;border:1px solid #8886;border-radius:10px;" +
  "background:Canvas;color:CanvasText;box-shadow:0 8px 30px #0005;font:14px/1.4 system-ui,sans-serif;" +
  "text-align:right;pointer-events:auto}.viv-dialog *{all:revert;font:inherit}" +
  ".viv-dialog p{margin:0;text-align:left;white-space:pre-wrap;overflow-wrap:anywhere}" +
  ".viv-dialog input{box-sizing:border-box;width:100%;margin-top:10px;padding:5px}" +
  ".viv-dialog button{margin:12px 0 0 8px;padding:4px 14px}";

export function installDialogs(kernel: Kernel): void {
  addOwn(kernel, "style", { textContent: STYLE });
  let box: HTMLElement | undefined;
  let onKey: (event: KeyboardEvent) => void;
  /** The event that the open question belongs to. */
  let asking: Event | undefined;
  /** While an event is sent again: all its answers so far, and those it has yet to take. */
  let again: { repeat(): void; given: Answer[]; unread: Answer[] } | undefined;
  const close = () => box?.remove();
  kernel.use({ prepare: close });

  const show = (text: string, initial?: string, onOk?: (typed: string) => void) => {
    close();
    const before = document.activeElement as HTMLElement | null;
    const dialog = (box = addOwn(kernel, "div", { className: "viv-dialog", role: "alertdialog", popover: "manual" }));
    const add = <Tag extends "p" | "input" | "button">(tag: Tag, properties: object) =>
      dialog.appendChild(assign(document.createElement(tag), properties));
    const finish = (ok: boolean) => {
      close();
      before?.focus({ preventScroll: true });
      if (ok) onOk?.(field?.value ?? "");
    };
    dialog.ariaLabel = add("p", { textContent: text }).textContent;
    const field = initial === undefined ? undefined : add("input", { value: initial, ariaLabel: text });
    if (onOk) add("button", { textContent: "Cancel", onclick: () => finish(false) });
    const ok = add("button", { textContent: "OK", onclick: () => finish(true) });
    onKey = (event) => {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.target !== field)) return;
      event.preventDefault();
      finish(event.key === "Enter");
    };
    // To the screen's own menus and dialogs, these would be a press outside them.
    for (const type of ["pointerdown", "mousedown", "click", "focusin"]) {
      dialog.addEventListener(type, (event) => event.stopPropagation());
    }
    document.body.append(dialog);
    dialog.showPopover?.();
    // A screen that alerts as it loads must not take the keyboard from the host page.
    if (document.hasFocus()) (field ?? ok).focus();
    field?.select();
  };
  // A focus trap would pull the focus back, and Escape would close a modal underneath.
  const shield = (event: Event, node: unknown) => box?.contains(node as Node) && (event.stopPropagation(), true);
  addEventListener("focusout", (event) => shield(event, event.relatedTarget), true);
  addEventListener("keydown", (event) => event.target !== self && shield(event, event.target) && onKey(event), true);

  const ask = (api: string, message: unknown, initial?: string) => {
    const question = String(message);
    if (again?.unread[0]?.[0] === question) return again.unread.shift()![1];
    const { event } = self;
    const repeat = again?.repeat ?? repeaterOf(event);
    const answer = `${api}() cannot wait here, so it returned ${initial === undefined ? false : null}`;
    kernel.report("warning", `${answer}${repeat ? "; OK runs the handler again" : ""}. Use a dialog component.`);
    if (repeat && event === asking) return;
    asking = event;
    const earlier = again?.given ?? [];
    const onOk = (typed: string) => {
      const given: Answer[] = [...earlier, [question, initial === undefined || typed]];
      again = { repeat: repeat!, given, unread: [...given] };
      try {
        repeat!();
      } finally {
        again = undefined;
      }
    };
    if (repeat) show(question, initial, onOk);
    else show(`${question}\n\n(This could not wait for an answer, and was cancelled.)`);
    return undefined;
  };
  define(self, "confirm", (message: unknown = "") => !!ask("confirm", message));
  define(
    self,
    "prompt",
    (message: unknown = "", initial?: unknown) => ask("prompt", message, `${initial ?? ""}`) ?? null,
  );
  define(self, "alert", (message: unknown = "") => {
    kernel.report("warning", "alert() was shown in the frame, and did not wait. Use a toast or a dialog component.");
    // What follows an unanswered question, such as "Cancelled", must not hide it.
    if (!asking || self.event !== asking) show(String(message));
  });
}

/** A function that has `event` handled once more, if it is the kind that a person asks for something with. */
function repeaterOf(event: Event | undefined): (() => void) | undefined {
  if (!event || !/click|submit|key|contextmenu/.test(event.type)) return undefined;
  const target = event.composedPath()[0] as Node;
  // A menu item is gone by the time of the answer, and React hears no more events from it.
  const props = event.composedPath().flatMap((node) => (node instanceof Element ? Object.entries(node) : []));
  const onClick = props.find(([key, value]) => key.startsWith("__reactProps") && value?.onClick)?.[1].onClick;
  return () => {
    if (target.isConnected === false && event.type === "click" && onClick) onClick(event);
    else target.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
  };
}
