// alert, confirm and prompt, drawn inside the frame. Nothing can wait for a person, so confirm and prompt answer
// "cancel" at once. If the person then presses OK, the handler that asked runs again, and this time gets their answer.
import type { Kernel } from "../../../protocol/guest.js";
import { EXTRAS } from "../../../protocol/messages.js";
import type { Box, Question } from "./box.js";
import { frame, later } from "../state.js";
import { keepFocusIn } from "./focus.js";
import { findRepeat, gestures, watchGestures } from "./repeat.js";
import { define, ignore } from "./tools.js";

type Answer = [question: string, value: string | true];

export function installDialogs(kernel: Kernel): void {
  /** What the frame is showing, or is about to. */
  let open: { box?: Box; returnFocus?(): void } | undefined;
  /** The event that the open question belongs to. */
  let asking: Event | undefined;
  /** While a handler runs again: all its answers so far, and those it has yet to take. */
  let again: { repeat(): void; given: Answer[]; unread: Answer[] } | undefined;
  /** A tab that asks when it is focused would ask again each time that its answer hands the focus back. */
  let isReturningFocus = false;

  const close = () => {
    const hadFocus = open?.box?.node.contains(document.activeElement) || document.activeElement === document.body;
    open?.box?.node.remove();
    isReturningFocus = true;
    if (hadFocus) open?.returnFocus?.();
    isReturningFocus = false;
    open = undefined;
  };
  let fetching: Promise<void> | undefined;
  const fetchBox = () => (fetching ??= kernel.load(EXTRAS).finally(() => (fetching = undefined)));
  kernel.use({
    prepare(_, mentions) {
      close();
      // A box that came late would miss the first keys.
      if (!frame.drawBox && (mentions.has("confirm") || mentions.has("prompt"))) fetchBox().catch(ignore);
    },
  });

  const show = (question: Question, onOk?: (typed: string) => void) => {
    close();
    const own: typeof open = (open = {});
    const onEnd = (typed: string | undefined) => {
      close();
      if (typed !== undefined) onOk?.(typed);
    };
    const draw = () => {
      if (open !== own) return;
      own.box = frame.drawBox!(question, onEnd);
      own.returnFocus = keepFocusIn(own.box.node);
      own.box.show();
    };
    if (frame.drawBox) draw();
    else fetchBox().then(draw, ignore);
  };

  watchGestures();
  // On a busy machine, the person's next move can come before the timer that ends `again`.
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, (event) => event.isTrusted && (again = undefined), true);
  }
  // A focus trap would pull the focus back, and Escape would close a modal underneath.
  const shield = (event: Event, node: unknown) =>
    node instanceof Node && open?.box?.node.contains(node) && (event.stopPropagation(), true);
  addEventListener("focusout", (event) => shield(event, event.relatedTarget), true);
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    addEventListener(type, (event) => shield(event, event.target) && open!.box!.onKey(event), true);
  }

  const occasion = () => gestures()[0] ?? self.event;
  const isAsking = () => !!asking && occasion() === asking;
  const ask = (api: string, message: unknown, initial?: string) => {
    const text = String(message);
    if (isReturningFocus) return undefined;
    if (again?.unread[0]?.[0] === text) return again.unread.shift()![1];
    const repeat = again?.repeat ?? findRepeat();
    const answer = `${api}() cannot wait here, so it returned ${initial === undefined ? false : null}`;
    kernel.report("warning", `${answer}${repeat ? "; OK runs the handler again" : ""}. Use a dialog component.`);
    if (repeat && isAsking()) return undefined;
    asking = occasion();
    const earlier = again?.given ?? [];
    const onOk = (typed: string) => {
      const given: Answer[] = [...earlier, [text, initial === undefined || typed]];
      const own = (again = { repeat: repeat!, given, unread: [...given] });
      // A form library calls its handler after a promise or two, so the answers last until the next task.
      later(() => again === own && (again = undefined));
      repeat!();
    };
    if (repeat) show({ text, initial, canCancel: true }, onOk);
    else show({ text: `${text}\n\n(This could not wait for an answer, and was cancelled.)` });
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
    if (!isAsking()) show({ text: String(message) });
  });
}
