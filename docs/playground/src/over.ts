// What is drawn over the frame: pinned comments, and a field in the place of a text.
import type { Anchor, Rect, Sandbox } from "vivarium-oxc";
import { byId, make } from "./dom.js";

export interface Pin {
  anchor: Anchor;
  text: string;
}

/** A pin whose element is not on the screen is looked for again, since a tab or a route may bring it back. */
const RETRY_MS = 1000;
const PIN_HEIGHT = 22;

function place(node: HTMLElement, { x, y }: Pick<Rect, "x" | "y">): void {
  const { left, top } = byId("over").getBoundingClientRect();
  Object.assign(node.style, { left: `${x - left}px`, top: `${y - top}px` });
}

/** Keeps a pin at its element until `signal` aborts. */
export function showPin(
  sandbox: Sandbox,
  pin: Pin,
  on: { select(ref: string): void; remove(): void },
  signal: AbortSignal,
): void {
  const label = make("button", { title: pin.text }, pin.text);
  const node = make(
    "div",
    { className: "pin", hidden: true },
    label,
    make("button", { onclick: on.remove, ariaLabel: "Remove the comment" }, "×"),
  );
  let stop: (() => void) | undefined;

  async function find(): Promise<void> {
    const found = await sandbox.resolve(pin.anchor).catch(() => null);
    if (signal.aborted) return;
    if (!found) return void setTimeout(find, RETRY_MS);
    label.onclick = () => on.select(found.ref);
    stop = sandbox.onLayout([found.ref], ([rect]) => {
      node.hidden = !rect?.width;
      if (!rect) return (stop!(), void find());
      // One for the very top of the screen would lie outside it.
      const { top } = byId("over").getBoundingClientRect();
      place(node, { x: rect.x, y: rect.y + rect.height > top ? Math.max(rect.y, top + PIN_HEIGHT) : rect.y });
    });
  }
  byId("over").append(node);
  signal.addEventListener("abort", () => (stop?.(), node.remove()));
  void find();
}

/** Resolves to the text that was typed over an element, or to undefined if the person has left it. */
export function retype(sandbox: Sandbox, ref: string, value: string): Promise<string | undefined> {
  const field = byId("over").appendChild(make("input", { value, ariaLabel: "The element's text" }));
  return new Promise((resolve) => {
    const end = (text?: string) => {
      field.onblur = null;
      stop();
      field.remove();
      resolve(text);
    };
    const stop = sandbox.onLayout([ref], ([rect]) => {
      if (!rect) return end();
      place(field, rect);
      Object.assign(field.style, { width: `${rect.width}px`, height: `${Math.min(Math.max(rect.height, 28), 56)}px` });
    });
    field.focus();
    field.select();
    field.onblur = () => end();
    field.onkeydown = ({ key, isComposing }) => {
      if (!isComposing && (key === "Enter" || key === "Escape")) end(key === "Enter" ? field.value : undefined);
    };
  });
}
