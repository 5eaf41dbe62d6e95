// A custom element's name can be defined once in a document, and every revision defines it again. So what is
// registered is a shell, whose prototype is the latest class and which makes its elements from that.
import { caller, wrap } from "./caller.js";

type Class = CustomElementConstructor;

const shells = new Map<string, Class>();

export function allowRedefinition(): void {
  wrap(customElements, "define", (define) => (name: string, code: Class, options?: object) => {
    const revision = caller()?.revision;
    if (!revision || options || Object.getPrototypeOf(code) !== HTMLElement)
      return define.call(customElements, name, code, options);
    const old = shells.get(name);
    const shell = old ?? createShell();
    const before = Object.getPrototypeOf(shell) as Class;
    if (old) revision.defer(() => revision.wasShown || Object.setPrototypeOf(old, before));
    // The engine refuses to construct a class that is not registered.
    Object.setPrototypeOf(code, function () {
      const element: unknown = Reflect.construct(
        HTMLElement,
        [],
        (new.target as unknown) === code ? shell : new.target,
      );
      return Object.setPrototypeOf(element, new.target.prototype) as object;
    });
    Object.setPrototypeOf(shell, code);
    if (!old) define.call(customElements, name, shell);
    shells.set(name, shell);
  });
}

function createShell(): Class {
  function Shell(): object {
    return new (Object.getPrototypeOf(Shell) as Class)();
  }
  // The engine reads these once, so each looks up the element's own.
  for (const name of ["connectedCallback", "disconnectedCallback", "attributeChangedCallback"]) {
    Shell.prototype[name] = function (
      this: Record<string, ((...args: unknown[]) => void) | undefined>,
      ...args: unknown[]
    ) {
      this[name]?.(...args);
    };
  }
  return Shell as unknown as Class;
}
