// alert, confirm and prompt, drawn inside the frame. Nothing can wait for a person, so confirm and prompt answer
// "cancel" at once. If the person then presses OK, the event that asked is sent again, and this time gets their answer.
import type { Kernel } from "../../../protocol/guest.js";
import { EXTRAS } from "../../../protocol/messages.js";
import type { Box, DrawBox } from "../extras/box.js";
import { frame } from "../state.js";
import { define, ignore } from "./tools.js";

type Answer = [question: string, value: string | true];

export function installDialogs(kernel: Kernel): void {
  /** What the frame is showing, or is about to. */
  let open: { box?: Box } | undefined;
  /** The event that the open question belongs to. */
  let asking: Event | undefined;
  /** While an event is sent again: all its answers so far, and those it has yet to take. */
  let again: { repeat(): void; given: Answer[]; unread: Answer[] } | undefined;
  const close = () => {
    open?.box?.node.remove();
    open = undefined;
  };
  let fetching: Promise<void> | undefined;
  const fetchBox = () => (fetching ??= kernel.load(EXTRAS).finally(() => (fetching = undefined)));
  kernel.use({
    prepare(texts) {
      close();
      // A box that came late would miss the first keys.
      if (!frame.drawBox && texts.some((text) => /\b(confirm|prompt)\(/.test(text))) fetchBox().catch(ignore);
    },
  });

  const show = (...question: Parameters<DrawBox>) => {
    close();
    const own: typeof open = (open = {});
    const draw = () => open === own && (own.box = frame.drawBox!(...question)).focus();
    if (frame.drawBox) draw();
    else fetchBox().then(draw, ignore);
  };
  // A focus trap would pull the focus back, and Escape would close a modal underneath.
  const shield = (event: Event, node: unknown) =>
    open?.box?.node.contains(node as Node) && (event.stopPropagation(), true);
  addEventListener("focusout", (event) => shield(event, event.relatedTarget), true);
  addEventListener(
    "keydown",
    (event) => event.target !== self && shield(event, event.target) && open!.box!.onKey(event),
    true,
  );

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
