// The screen as one tree: what is in a shadow root lies below its host, ahead of the host's own children.

const shadows = new WeakMap<Element, ShadowRoot>();

/** Hears of each new shadow root, which makes no mutation record. Closed ones are remembered. */
export function watchShadows(onAttach: (shadow: ShadowRoot) => void): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const shadow = attachShadow.call(this, options);
    shadows.set(this, shadow);
    onAttach(shadow);
    return shadow;
  };
}

export function shadowOf(node: Element): ShadowRoot | undefined {
  return node.shadowRoot ?? shadows.get(node);
}

export function parentOf(node: Node | undefined): Element | null {
  const parent = node?.parentNode;
  return parent instanceof ShadowRoot ? parent.host : (node?.parentElement ?? null);
}

export function firstChildOf(node: Element): Element | null {
  return shadowOf(node)?.firstElementChild ?? node.firstElementChild;
}

export function nextOf(node: Element): Element | null {
  const parent = node.parentNode;
  return node.nextElementSibling ?? (parent instanceof ShadowRoot ? parent.host.firstElementChild : null);
}

export function previousOf(node: Element): Element | null {
  const parent = node.parentElement;
  return node.previousElementSibling ?? ((parent && shadowOf(parent)?.lastElementChild) || null);
}

/** Whether `inner` is `outer`, or lies below it. */
export function isWithin(inner: Element | null, outer: Element): boolean {
  while (inner && inner !== outer) inner = parentOf(inner);
  return !!inner;
}

/** The focused element itself, where the document would name its host. */
export function focusedElement(): Element | null {
  let node = document.activeElement;
  for (let inner; (inner = node && shadowOf(node)?.activeElement);) node = inner;
  return node;
}
