// What a model needs to know of an error: React's own in words, the JSX behind it, and the components above.
import type { Explanation, RevisionView } from "../../../bridge/protocol/renderer.js";
import { declarationOfKept, nameOfKept } from "./components.js";
import { boundaryOfEffect, type Fiber, fiberOf, nextPropsOf, parentOf, typeOf } from "./internals.js";
import { type Scope, stamps } from "./stamps.js";
import { stackOfUpdate } from "./updates.js";

const HOOK_ORDER = "Call every hook on every render, before any early return, and never in a condition or a loop.";

/** React's production build throws only a number, and `%` stands for each of its arguments. */
const MESSAGES: Record<string, string> = {
  31: "An object cannot be rendered as a child (found: %). Render one of its fields, or a string made from it.",
  60: "An element cannot have both children and dangerouslySetInnerHTML.",
  61: "dangerouslySetInnerHTML takes an object: {{ __html: text }}.",
  62: 'The style prop takes an object, not a string: style={{ marginTop: "1em" }}.',
  130: "A JSX tag must be a string or a component, but this one is %. Check how it is imported or looked up.",
  137: "<%> is a void element, so it cannot have children.",
  143: "This component takes exactly one element as its child.",
  185: "State is set in an endless chain of updates. Give the effect that sets it dependencies, or a condition.",
  231: "The % handler must be a function, but it is a %. Pass a function instead of calling one.",
  284: "A ref must be a function or an object from useRef.",
  299: "The container for a root or a portal is not a DOM element.",
  300: `A component called fewer hooks than on its last render. ${HOOK_ORDER}`,
  301: "State is set on every render, so rendering never ends. Write onClick={() => set(x)}, not onClick={set(x)}.",
  306: "A lazy component must resolve to a module whose default export is a component, but it gave %.",
  310: `A component called more hooks than on its last render. ${HOOK_ORDER}`,
  321: "A hook was called outside a component. Call hooks at the top level of a component or of another hook.",
  482: "A component cannot be an async function. Load its data in useEffect and keep it in state.",
};

const BAD_TAG = "130";
const RENDER_LOOP = "301";
const OWN_MISTAKES = ["300", RENDER_LOOP, "310", "482"];
/** React finds these after the component has returned, so their stack leads only to whatever started the render. */
const FOUND_LATER = ["60", "61", "62", BAD_TAG, "137", "284", "300", RENDER_LOOP, "306"];

const BAD_EXPORT =
  "The default export must be a component or mount(root, api), but it is an object. Export App itself, not <App /> or { App }.";

/** What is known of the latest error. Anything can be thrown, so it is not a WeakMap. */
let latest: { thrown: unknown; explanation: Explanation } | undefined;

/** `fiber` is the one that threw. */
export function noteRenderError(thrown: unknown, fiber: Fiber): void {
  const explanation = explainFiber(fiber);
  const { code } = readReactError(thrown);
  if (code && FOUND_LATER.includes(code)) (thrown as Error).stack = "";
  if (code === RENDER_LOOP) explanation.updateStack = stackOfUpdate();
  // A component's own mistake is in its code, and not where it is used. No JSX stands above the root.
  if (code && OWN_MISTAKES.includes(code)) explanation.declaration = nearestDeclaration(fiber);
  if (explanation.site === undefined) explanation.declaration = nearestDeclaration(fiber) ?? "#default";
  if (explanation.declaration === "#default" && code === BAD_TAG) explanation.message = BAD_EXPORT;
  latest = { thrown, explanation };
}

/**
 * Call it with what an effect or its cleanup threw, while React is still running that. A boundary of the app's gets
 * the error from React. With none it is a fault, where React would take the whole screen down.
 */
export function effectFailed(thrown: unknown, scope: Scope | undefined, revision: RevisionView): undefined {
  const boundary = boundaryOfEffect();
  if (boundary && !("isOutermost" in boundary)) throw thrown;
  const names: string[] = [];
  for (let each = scope; each; each = each.up) names.push(each.name);
  latest = { thrown, explanation: { site: scope?.owners[0], componentStack: formatStack(names) } };
  revision.fail(thrown);
}

export function explain(thrown: unknown, target?: unknown): Explanation {
  const known = latest && latest.thrown === thrown ? latest.explanation : undefined;
  return { message: decode(thrown), ...(known ?? (target instanceof Node ? explainFiber(fiberOf(target)) : {})) };
}

function nearestDeclaration(from: Fiber): string | undefined {
  for (let fiber: Fiber | null = from; fiber; fiber = parentOf(fiber)) {
    const found =
      declarationOfKept(typeOf(fiber)) ?? declarationOfKept((typeOf(fiber) as { render?: unknown } | null)?.render);
    if (found) return found;
  }
  return undefined;
}

function explainFiber(from: Fiber | undefined): Explanation {
  const names: string[] = [];
  let site: number | undefined;
  for (let fiber = from ?? null; fiber; fiber = parentOf(fiber)) {
    const stamp = stamps.get(nextPropsOf(fiber));
    site ??= stamp?.site;
    const type = typeOf(fiber) as { render?: unknown; name?: string; displayName?: string } | null;
    // A library's function names are minified.
    const plain = stamp && (type?.displayName ?? /^[A-Z]\w{2,}/.exec(type?.name ?? "")?.[0]);
    const name = nameOfKept(type) ?? nameOfKept(type?.render) ?? plain;
    if (name) names.push(name);
  }
  return { site, componentStack: formatStack(names) };
}

function formatStack(names: string[]): string | undefined {
  return names.map((name) => `    at ${name}`).join("\n") || undefined;
}

function readReactError(thrown: unknown): { code: string | undefined; details: string[] } {
  const [, code, query] =
    /^Minified React error #(\d+); visit \S+?(\?\S*)? /.exec(thrown instanceof Error ? thrown.message : "") ?? [];
  return { code, details: new URLSearchParams(query).getAll("args[]") };
}

function decode(thrown: unknown): string | undefined {
  const { code, details } = readReactError(thrown);
  return code && MESSAGES[code]?.replace(/%/g, () => details.shift() ?? "");
}
