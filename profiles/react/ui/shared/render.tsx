// shadcn/ui has two ways to draw a part as another element: Radix's `asChild`, and Base UI's `render`.
import {
  cloneElement,
  type ComponentProps,
  createElement,
  type ElementType,
  type HTMLAttributes,
  type ReactElement,
  type ReactNode,
} from "react";

export interface Render<State = object> {
  /** The element to draw in its place, or a function that makes one from its props. */
  render?: ReactElement | ((props: HTMLAttributes<HTMLElement>, state: State) => ReactElement);
}

type Draw = (props: object) => ReactElement;

const Drawn = ({ draw, ...props }: { draw: Draw }) => draw(props);

/** The same props, with `render` written as `asChild`. */
export function renderAsChild<Props extends object, State>(given: Props & Render<State>, state = {} as State): Props {
  const {
    render,
    nativeButton: _nativeButton,
    ...props
  } = given as Render<State> & { nativeButton?: boolean; children?: ReactNode };
  if (!render) return props as Props;
  const content = props.children === undefined ? {} : { children: props.children };
  const children =
    typeof render === "function" ? (
      <Drawn {...content} draw={(merged) => render(merged, state)} />
    ) : (
      cloneElement(render, { ...content, ...(render.props as object) })
    );
  return { ...props, asChild: true, children } as Props;
}

/** A part of Radix that also takes `render`. */
export function renderable<Base extends ElementType>(base: Base) {
  return (props: ComponentProps<Base> & Render): ReactElement => createElement(base, renderAsChild(props));
}
