// Says which way the primitives below it run. Without it, each follows the `dir` around it.
import * as Base from "radix-ui/direction";
import { type ReactNode, useSyncExternalStore } from "react";
import { type Direction, directionOf, watchDirections } from "./shared/direction.js";

export function DirectionProvider(props: { direction?: Direction; dir?: Direction; children?: ReactNode }) {
  const inherited = useDirection();
  return <Base.Provider dir={props.direction ?? props.dir ?? inherited}>{props.children}</Base.Provider>;
}

/** Right to left if a provider or the page says so. */
export function useDirection(): Direction {
  const page = useSyncExternalStore(watchDirections, () => directionOf(document.body));
  return Base.useDirection() === "rtl" ? "rtl" : page;
}
