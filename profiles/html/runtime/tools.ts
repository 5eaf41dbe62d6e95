// What the parts of the renderer share.

type Method = (this: never, ...args: never[]) => unknown;

/** Replaces a method with one that is given the original. */
export function wrap<Target extends object, Name extends keyof Target>(
  target: Target,
  name: Name,
  replace: (original: Target[Name]) => Method,
): void {
  if (target[name]) target[name] = replace(target[name]) as Target[Name];
}

/** Replaces the setter of a property of text with one that is given a way to call the original. */
export function wrapSetter<Target extends object>(
  prototype: Target,
  name: keyof Target & string,
  replace: (target: Target, value: string, set: (value: string) => void) => void,
): void {
  const { set } = Object.getOwnPropertyDescriptor(prototype, name)!;
  Object.defineProperty(prototype, name, {
    set(this: Target, value: string) {
      replace(this, value, (given) => set!.call(this, given));
    },
  });
}

/** A node, if it is an element, and the elements below it. */
export function elementsIn(node: Node): Element[] {
  const below = (node as Element).firstElementChild ? Array.from((node as Element).querySelectorAll("*")) : [];
  return node instanceof Element ? [node, ...below] : below;
}

/** Unlike a timer, this is not slowed in a frame that is out of sight. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => (port1.close(), resolve());
    port2.postMessage(0);
  });
}
