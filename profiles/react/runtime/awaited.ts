// An async component runs on a server, once for each request. Here it runs once for each revision, address and props.
import { isValidElement, use } from "react";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";

const MAX_ANSWERS = 2000;

const answers = new WeakMap<RevisionView, WeakMap<object, Map<string, Promise<unknown>>>>();
let visit = { address: "", count: 0 };

/** `router.refresh()`. */
addEventListener("vivarium:refresh", () => visit.count++);

export function isAsync(code: object): boolean {
  return Reflect.get(code, Symbol.toStringTag) === "AsyncFunction";
}

/** React keeps nothing of a component that suspends before it has mounted, so its props have to name it. */
export function useAnswer(code: object, props: unknown, revision: RevisionView, call: () => unknown): unknown {
  const address = document.URL.split("#")[0]!;
  if (address !== visit.address) visit = { address, count: visit.count + 1 };
  const byCode = answers.get(revision) ?? answers.set(revision, new WeakMap()).get(revision)!;
  const own = byCode.get(code) ?? byCode.set(code, new Map()).get(code)!;
  const key = `${visit.count} ${describe(props)}`;
  if (!own.has(key) && own.set(key, call() as Promise<unknown>).size > MAX_ANSWERS)
    own.delete(own.keys().next().value!);
  return use(own.get(key)!);
}

function describe(props: unknown): string {
  const seen = new WeakSet<object>();
  return JSON.stringify(props, (_, value: unknown) => {
    if (typeof value === "bigint") return String(value);
    if (typeof value !== "object" || !value) return value;
    if (seen.has(value)) return null;
    seen.add(value);
    return isValidElement(value) ? [value.type, value.key, value.props] : value;
  });
}
