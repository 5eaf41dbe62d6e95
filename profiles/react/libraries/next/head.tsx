import { Children, isValidElement, type ReactNode } from "react";

/** Of what goes into a head, only styles mean anything in the frame. */
export default function Head({ children }: { children?: ReactNode }) {
  return Children.toArray(children).filter((child) => isValidElement(child) && child.type === "style");
}
