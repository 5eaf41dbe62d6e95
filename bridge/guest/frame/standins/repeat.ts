// Finds a way to run once more the handler that is running now. dialogs.ts does that when its question is answered.
import { frame } from "../state.js";
import { ignore } from "./tools.js";

/** The events by which a person asks for something, and which mean the same when they are sent again. */
const GESTURES = (
  "click dblclick auxclick contextmenu pointerdown pointerup mousedown mouseup touchstart touchend " +
  "keydown keypress keyup input change submit"
).split(" ");

let seen: Event[] = [];

export function watchGestures(): void {
  for (const type of GESTURES) addEventListener(type, (event) => (seen = [...seen.filter(isLive), event]), true);
}

/** The gestures that are being handled, outermost first. A library may have turned the last into an event of its own. */
export function gestures(): Event[] {
  return [...seen, self.event].filter((event) => isLive(event) && GESTURES.includes(event!.type)) as Event[];
}

export function findRepeat(): (() => void) | undefined {
  const event = gestures().at(-1);
  const handler = frame.renderer?.recall?.(event);
  // Only a handler that has the event can have cancelled what follows from it, and needs it sent again.
  if (!event || handler?.takesEvent === false) return handler?.call;
  const target = event.composedPath()[0] as Node;
  const restore = holdField(target, event.type);
  return () => {
    if (handler && target.isConnected === false) return handler.call();
    restore();
    target.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
  };
}

function isLive(event: Event | undefined): boolean {
  return !!event?.eventPhase;
}

/** A change that was not agreed to is usually taken back. The result makes it again. */
function holdField(field: Node, type: string): () => void {
  if (field instanceof HTMLInputElement && /checkbox|radio/.test(field.type) && /^(click|input|change)/.test(type)) {
    // The click itself will flip it.
    const checked = field.checked !== (type === "click");
    return () => (field.checked = checked);
  }
  if (!/input|change/.test(type)) return ignore;
  if (field instanceof HTMLSelectElement) {
    const chosen = Array.from(field.selectedOptions);
    return () => Array.from(field.options, (option) => (option.selected = chosen.includes(option)));
  }
  if (field instanceof HTMLInputElement && field.files) {
    const chosen = new DataTransfer();
    for (const file of field.files) chosen.items.add(file);
    return () => (field.files = chosen.files);
  }
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return ignore;
  // As typing does, this goes past a setter that a library has put on the element.
  const { value } = field;
  return () => Reflect.set(Object.getPrototypeOf(field), "value", value, field);
}
