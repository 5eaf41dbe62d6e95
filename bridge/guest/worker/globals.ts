// The frame's policy is what stops the network. Removing names is a second wall, and a list of what stays also
// covers whatever browsers add later.
const KEPT = new RegExp(
  "^(Object|Function|Boolean|Symbol|Number|BigInt|Math|Date|Temporal|String|RegExp|JSON|Promise|Proxy|Reflect|" +
    "Intl|Iterator|Infinity|NaN|globalThis|DataView|ArrayBuffer|((Big)?(Ui|I)nt\\d+|Uint8Clamped|Float\\d+|" +
    ")Array|(Weak)?(Map|Set)|WeakRef|FinalizationRegistry|Atomics|eval|(Async)?DisposableStack|(Aggregate|Eval|" +
    "Range|Reference|Suppressed|Syntax|Type|URI|)Error|is(NaN|Finite)|parse(Int|Float)|(en|" +
    "de)codeURI(Component)?|(un)?escape|(set|clear)(Timeout|Interval)|queueMicrotask|console|Blob|File|" +
    "URL(SearchParams)?|Text(En|De)coder|atob|btoa|structuredClone|crypto)$",
);

export const globals = globalThis as unknown as Record<string, unknown>;

/** Takes every other name off the global object and its prototypes. */
export function removeGlobals(): void {
  for (let owner = globals; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) if (!KEPT.test(name)) Reflect.deleteProperty(owner, name);
  }
}

/** Unlike an assignment, this also replaces a getter, or a function's own `name` and `length`. */
export function define(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
}
