// Brings `on…` attributes and `javascript:` links to life. They stay in the markup, where the policy keeps them from
// running, and each element gets a property of the same name that calls the compiled text.
import { siteOf } from "../elements/stamps.js";
import { type Compiled, compiledFor } from "./compiled.js";

/** Browsers honour these attributes, and have no property for them. */
const WITHOUT_PROPERTY = ["onfocusin", "onfocusout"];
/** What follows from these depends on their handlers, so they wait for one that is not compiled yet. */
const HELD = ["click", "submit"];

const NO_FORM: object = Object.create(null);

/** The text of each element's handlers, by name. */
const bound = new WeakMap<Element, Map<string, string>>();
let isOn = false;
let lastFailure: { thrown: unknown; element: Element } | undefined;

/** Until this is called, as in a stream's drafts, no handler runs. */
export function startHandlers(): void {
  isOn = true;
  for (const type of HELD) addEventListener(type, holdBack, true);
}

/** `written` names an attribute that has just been set. A handler whose attribute is as it was stays, since a script may have set it. */
export function bindHandlers(element: Element, written?: string): void {
  if (!isOn || element.ownerDocument !== document) return;
  for (const name of element.getAttributeNames()) {
    if (!name.startsWith("on")) continue;
    const [texts, text] = [bound.get(element) ?? new Map<string, string>(), element.getAttribute(name)!];
    if (texts.get(name) === text && name !== written) continue;
    const handler = (...args: unknown[]) => handle(element, name, args);
    if (name in element) Reflect.set(element, name, handler);
    else if (!WITHOUT_PROPERTY.includes(name)) continue;
    else if (!texts.has(name)) element.addEventListener(name.slice(2), handler);
    bound.set(element, texts.set(name, text));
    compiledFor(text, siteOf(element));
  }
}

/** Runs the code of a `javascript:` address, in a later task, as a browser does. */
export async function follow(address: string): Promise<void> {
  // Most such links are only there to look like one.
  if (!isOn || /^javascript:\s*(void\s*\(?0\)?)?;?\s*$/i.test(address)) return;
  const compiled = compiledFor(address);
  await compiled.pending;
  try {
    call(compiled, NO_FORM, self, [], "A javascript: link");
  } catch (thrown) {
    reportError(thrown);
  }
}

/** The site of the element whose handler threw this. */
export function siteToBlame(thrown: unknown): number | undefined {
  return lastFailure && Object.is(lastFailure.thrown, thrown) ? siteOf(lastFailure.element) : undefined;
}

function handle(element: Element, name: string, args: unknown[]): unknown {
  const text = element.getAttribute(name);
  if (text === null) return undefined;
  const compiled = compiledFor(text, siteOf(element));
  const target = (args[0] as Event | undefined)?.currentTarget ?? element;
  const run = () => {
    try {
      return call(compiled, element, target, args, `The ${name} attribute`);
    } catch (thrown) {
      lastFailure = { thrown, element };
      throw thrown;
    }
  };
  if (!compiled.pending) return run();
  // The event is over by then, and would no longer say whose it was.
  if (args[0] instanceof Event) Object.defineProperty(args[0], "currentTarget", { value: target, configurable: true });
  compiled.pending.then(run).catch(reportError);
  return undefined;
}

function call({ factory }: Compiled, scope: object, target: unknown, args: unknown[], what: string): unknown {
  if (!factory) throw new SyntaxError(`${what} holds code that does not parse.`);
  return factory.call(scope, (scope as HTMLInputElement).form ?? NO_FORM).apply(target, args);
}

/** Stops an event that has come before a handler on its path is ready, and sends it again then. */
function holdBack(event: Event): void {
  const name = `on${event.type}`;
  const path = event.composedPath();
  const pending = path.flatMap((node) => {
    // A script may click a template's copy in the same breath as it inserts it.
    if (node instanceof Element) bindHandlers(node);
    const text = node instanceof Element && bound.get(node)?.has(name) ? node.getAttribute(name) : null;
    return (text !== null && compiledFor(text, siteOf(node as Element)).pending) || [];
  });
  if (!pending.length) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  const again = new (event.constructor as typeof Event)(event.type, event);
  void Promise.all(pending).then(() => path[0]!.dispatchEvent(again));
}
