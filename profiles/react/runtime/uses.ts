// Where one use of a component puts its props and its children's text. A mark is put in them, and sought in what
// the component would draw.
import { isValidElement } from "react";
import type { Use } from "../../../bridge/protocol/renderer.js";
import {
  committedTwins,
  type Fiber,
  fiberOf,
  firstChildOf,
  instanceOf,
  nextOf,
  parentOf,
  propsOf,
} from "./internals.js";
import { flatten, isText, type Props, rehearse } from "./rehearsal.js";
import { stamps } from "./stamps.js";

const MARK = "viv-rehearsal";
/** Characters for private use, which no change of case and no markup language touches. */
const [START, END] = ["\ue000", "\ue001"];
const WITHOUT_TEXT =
  "area,br,col,embed,hr,img,input,source,track,wbr,svg,svg :not(text,tspan,textPath,title,desc,foreignObject *)";
const UNREAD = /^(style|script|title|desc)$/;

/** `Renderer.useOf`. */
export function useOf(element: Element, site: number): Use | undefined {
  const committed = committedTwins();
  for (let above: Fiber | null | undefined = fiberOf(element); above; above = parentOf(above)) {
    const fiber = committed(above);
    if (stamps.get(propsOf(fiber))?.site !== site) continue;
    return {
      roots: rootsOf(fiber),
      receivers: (prop) => receiversOf(fiber, prop),
      textHolders: () => textHoldersOf(fiber),
      prop: (name) => propsOf(fiber)[name],
    };
  }
  return undefined;
}

export function rootsOf(fiber: Fiber, roots: Element[] = []): Element[] {
  const node = instanceOf(fiber);
  if (node instanceof Element) roots.push(node);
  else for (let child = firstChildOf(fiber); child; child = nextOf(child)) rootsOf(child, roots);
  return roots;
}

function receiversOf(fiber: Fiber, prop: string): Element[] | undefined {
  const rehearsed = rehearse(fiber, { ...propsOf(fiber), [prop]: prop === "style" ? { [MARK]: 1 } : MARK });
  if (!rehearsed) return undefined;
  return Array.from(rehearsed).flatMap(([drawn, { props }]) => {
    const [node, value] = [instanceOf(drawn), props[prop]];
    const isMarked = typeof value === "string" ? value.includes(MARK) : MARK in Object(value);
    return isMarked && node instanceof Element ? node : [];
  });
}

function textHoldersOf(fiber: Fiber): Element[] {
  const { children, ...others } = propsOf(fiber);
  const marked = markText(children);
  const rehearsed = rehearse(fiber, { ...others, children: marked ?? withMarks(children) });

  const holders = Array.from(rehearsed ?? []).flatMap(([drawn, { text }]) => {
    const node = instanceOf(drawn);
    if (!(node instanceof Element) || node.matches(WITHOUT_TEXT)) return [];
    const would = squeeze(text);
    if (!would.startsWith(START) || !would.endsWith(END)) return [];
    // A component among its children, or a DOM call, may have put more text there.
    const shown = squeeze(Array.from(node.childNodes, (child) => (child instanceof Text ? child.data : "")).join(""));
    const isAll = shown === would.slice(1, -1) || shown === textIn(propsOf(drawn).children);
    // A first text would stand beside what its children show, and not in its place.
    return (isAll || node.matches("[contenteditable]")) && (marked || !hasTextBelow(node)) ? node : [];
  });
  if (holders.length) return holders;

  // A component may take its text apart, as into letters, or keep it in state.
  const written = textIn(children);
  const [root, ...more] = rootsOf(fiber);
  const isAlsoProp = Object.values(others).some((value) => isText(value) && textIn(value) === written);
  return root && !more.length && written && !isAlsoProp && squeeze(root.textContent) === written ? [root] : [];
}

/** Marks the text that `{ text }` replaces: that among the children, or else that in their elements. */
function markText(children: unknown): unknown {
  const list = flatten(children);
  const isWords = (child: unknown) => isText(child) && !!squeeze(`${child}`);
  const [first, last] = [list.findIndex(isWords), list.findLastIndex(isWords)];
  const marked = list.map((child, at) => {
    if (at === first || at === last) return `${at === first ? START : ""}${child}${at === last ? END : ""}`;
    if (first >= 0 || !isValidElement<Props>(child) || (typeof child.type === "string" && UNREAD.test(child.type))) {
      return child;
    }
    const inner = markText(child.props.children);
    return inner ? { ...child, props: { ...child.props, children: inner } } : child;
  });
  if (marked.every((child, at) => child === list[at])) return undefined;
  return marked.length > 1 ? marked : marked[0];
}

function withMarks(children: unknown): unknown {
  return children === undefined ? START + END : [children, START + END];
}

function hasTextBelow(node: Element): boolean {
  return Array.from(node.querySelectorAll("*")).some(
    ({ localName, childNodes }) =>
      !UNREAD.test(localName) && Array.from(childNodes).some((child) => child instanceof Text && squeeze(child.data)),
  );
}

function textIn(children: unknown): string {
  return squeeze(flatten(children).filter(isText).join(""));
}

function squeeze(text: string): string {
  return text.replace(/\s/g, "");
}
