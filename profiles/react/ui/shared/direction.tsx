// Radix knows a direction only from a prop or a provider, and a portal takes its content away from the `dir` around it.
// So a primitive asks the page which way its own place runs.
import { useDirection } from "radix-ui/direction";
import {
  type ComponentProps,
  createElement,
  type ElementType,
  Fragment,
  type FragmentInstance,
  type ReactElement,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

export type Direction = "ltr" | "rtl";

const listeners = new Set<() => void>();
const observer = new MutationObserver(() => listeners.forEach((listener) => listener()));

/** Calls `listener` whenever a `dir` attribute changes. */
export function watchDirections(listener: () => void): () => void {
  if (listeners.size === 0) observer.observe(document, { subtree: true, attributeFilter: ["dir"] });
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) observer.disconnect();
  };
}

export const directionOf = (element: Element): Direction =>
  getComputedStyle(element).direction === "rtl" ? "rtl" : "ltr";

/** A fragment does not name the element that it is in, but that is where it sends an event that bubbles. */
function parentOf(fragment: FragmentInstance): Element {
  const event = new Event("vivarium-place", { bubbles: true });
  fragment.dispatchEvent(event);
  return event.target instanceof Element ? event.target : document.body;
}

/**
 * The direction that a prop gives, or a provider, or else the element in which the marker is rendered.
 * The marker adds nothing to the page.
 */
export function usePlaceDirection(given?: string): [direction: Direction, marker: ReactElement] {
  const provided = useDirection();
  const stated = given === "ltr" || given === "rtl" ? given : provided === "rtl" ? provided : undefined;
  const [found, setFound] = useState<Direction>("ltr");
  const marker = useRef<FragmentInstance>(null);
  useLayoutEffect(() => {
    if (stated || !marker.current) return;
    const parent = parentOf(marker.current);
    const read = () => setFound(directionOf(parent));
    read();
    return watchDirections(read);
  }, [stated]);
  return [stated ?? found, <Fragment key="place" ref={marker} />];
}

/** `base`, with the direction of its place as its `dir`. */
export function directed<Base extends ElementType>(base: Base) {
  return function Directed(props: ComponentProps<Base>): ReactElement {
    const [dir, marker] = usePlaceDirection(props.dir);
    return createElement(Fragment, null, marker, createElement(base, { ...props, dir }));
  };
}
