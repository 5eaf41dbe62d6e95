// What a mounted element would draw if it had other props. Rendering is pure, so its components can be asked without
// React: nothing is committed, no state changes and no effect runs.
import { Fragment, isValidElement, type ReactElement } from "react";
import {
  brandOf,
  consumedBy,
  type Fiber,
  firstChildOf,
  instanceOf,
  kindOf,
  nextOf,
  propsOf,
  typeOf,
  withHooksOf,
  writtenTypeOf,
} from "./internals.js";

export type Props = Record<string, unknown>;

interface Instance {
  props: Props;
  render(): unknown;
}

/** What a DOM element would get. `text` is that directly in it. */
export type Rehearsed = Map<Fiber, { props: Props; text: string }>;

/** The DOM elements that the new props reach, in document order. Undefined if a component throws on them. */
export function rehearse(fiber: Fiber, props: Props): Rehearsed | undefined {
  const rehearsed: Rehearsed = new Map();
  /** The real props of class instances. Each has the new ones to the end, since its render props read them late. */
  const lent = new Map<Instance, Props>();
  const visit = (current: Fiber, given: Props, around: { text: string } | undefined) => {
    if (areEqual(given, propsOf(current))) return;
    if (kindOf(current) === "memo") return visit(firstChildOf(current)!, given, around);
    if (typeof typeOf(current) === "string") around = rehearsed.set(current, { props: given, text: "" }).get(current);
    const drawn = flatten(draw(current, given, lent));
    if (around) around.text += drawn.filter(isText).join("");

    const elements = drawn.filter((each): each is ReactElement<Props> => isValidElement(each));
    let next = 0;
    for (const child of childrenOf(current)) {
      let at = next;
      while (at < elements.length && !isSameKind(elements[at]!.type, writtenTypeOf(child))) at++;
      if (at === elements.length) continue;
      next = at + 1;
      visit(child, elements[at]!.props, around);
    }
  };
  try {
    visit(fiber, props, undefined);
    return rehearsed;
  } catch {
    return undefined;
  } finally {
    for (const [instance, own] of lent) instance.props = own;
  }
}

export function isText(child: unknown): child is string | number {
  return typeof child === "string" || typeof child === "number";
}

/** Children as one list, without the arrays, fragments and portals around them. */
export function flatten(children: unknown): unknown[] {
  if (Array.isArray(children)) return children.flatMap(flatten);
  if (isValidElement<Props>(children))
    return children.type === Fragment ? flatten(children.props.children) : [children];
  return brandOf(children) === "portal" ? flatten((children as Props).children) : [children];
}

/** The fibers of what `flatten` gives, less the text. */
function childrenOf(fiber: Fiber): Fiber[] {
  const children: Fiber[] = [];
  for (let child = firstChildOf(fiber); child; child = nextOf(child)) {
    if (kindOf(child) === "wrapper") children.push(...childrenOf(child));
    else if (kindOf(child) !== "text") children.push(child);
  }
  return children;
}

function draw(fiber: Fiber, props: Props, lent: Map<Instance, Props>): unknown {
  type Render = (...args: unknown[]) => unknown;
  const [kind, type] = [kindOf(fiber), typeOf(fiber)];
  if (kind === "class") {
    const instance = instanceOf(fiber) as Instance;
    if (!lent.has(instance)) lent.set(instance, instance.props);
    // Its own have the defaults.
    instance.props = { ...instance.props, ...props };
    return instance.render();
  }
  if (kind === "consumer") return (props.children as Render)(consumedBy(fiber));
  if (kind === "forwardRef") {
    const { ref = null, ...rest } = props;
    return withHooksOf(fiber, () => (type as { render: Render }).render(rest, ref));
  }
  return typeof type === "function" ? withHooksOf(fiber, () => (type as Render)(props)) : props.children;
}

/** A component that is declared inside another is a new function each time. */
function isSameKind(a: unknown, b: unknown): boolean {
  return (
    a === b || (typeof a === "function" && typeof b === "function" && String(a) === String(b) && a.name === b.name)
  );
}

function areEqual(a: Props, b: Props): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => Object.is(a[name], b[name]));
}
