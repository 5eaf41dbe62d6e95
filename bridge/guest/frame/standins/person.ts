// Where the person is. The keyboard and the host page's scroll are theirs, so a screen moves them only on their behalf.
import { frame } from "../state.js";

/** How long after a press what a screen does still counts as its answer, such as a scroll once a menu has closed. */
const ANSWER_MS = 1000;

let lastPress: { at: number; revision: number | undefined } | undefined;

export function watchPerson(): void {
  const focusFrame = self.focus.bind(self);
  const onPress = (event: Event) => {
    if (!event.isTrusted) return;
    frame.isActedOn = false;
    // A finger that comes down may only be scrolling the host page.
    if (event.type === "pointerdown" && (event as PointerEvent).pointerType === "touch") return;
    lastPress = { at: performance.now(), revision: frame.visible?.id };
    // The browser leaves the focus outside if the press is cancelled, as a menu's button does.
    if (!document.hasFocus()) focusFrame();
  };
  // Not `click`: WebKit trusts the one that a label passes on, even from a script.
  for (const type of ["pointerdown", "pointerup", "keydown", "drop"]) addEventListener(type, onPress, true);
}

/** Whether the person is in the frame. */
export function isPresent(): boolean {
  return document.hasFocus() || isHandlingPress();
}

/** Whether the code that runs now is answering something that the person did. A new revision never is. */
export function isAnswering(): boolean {
  if (isHandlingPress()) return true;
  if (frame.loading || !lastPress || lastPress.revision !== frame.visible?.id || !document.hasFocus()) return false;
  return performance.now() - lastPress.at < ANSWER_MS;
}

function isHandlingPress(): boolean {
  const { event } = self;
  return !!event?.isTrusted && /click|contextmenu|^key|(pointer|mouse)(down|up)/.test(event.type);
}
