// localStorage, sessionStorage and cookies, in memory for the life of the sandbox. lasting.ts can make the first last.
import { cookies, frame, localItems, sessionItems } from "../state.js";
import { assign, define, defineProperty, ignore } from "./tools.js";

/** In characters, about what browsers allow. */
const QUOTA = 5_000_000;

export function installStorage(): void {
  define(
    self,
    "localStorage",
    createStorage(localItems, (key) => frame.onStored?.(key)),
  );
  define(self, "sessionStorage", createStorage(sessionItems, ignore));

  defineProperty(Document.prototype, "cookie", {
    get: () => [...cookies.values()].flatMap(([pair, expires]) => (expires <= Date.now() ? [] : pair)).join("; "),
    set(text: string) {
      const pair = String(text).split(";")[0]!.trim();
      const age = /;\s*max-age=([^;]+)/i.exec(text)?.[1];
      const expires = age ? Date.now() + 1000 * Number(age) : Date.parse(/;\s*expires=([^;]+)/i.exec(text)?.[1] ?? "");
      cookies.set(pair.split("=")[0]!, [pair, expires]);
    },
  });
}

function createStorage(items: Map<string, string>, onChange: (key: string) => void): Storage {
  const methods = {
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem(key: unknown, value: unknown) {
      const name = String(key);
      const text = String(value);
      if (items.get(name) === text) return;
      let size = name.length + text.length;
      for (const [other, kept] of items) if (other !== name) size += other.length + kept.length;
      if (size > QUOTA) throw new DOMException("The storage is full.", "QuotaExceededError");
      items.set(name, text);
      onChange(name);
    },
    removeItem(key: unknown) {
      if (items.delete(String(key))) onChange(String(key));
    },
    clear: () => items.forEach((_, key) => methods.removeItem(key)),
  };
  const shell: Storage = assign(Object.create(Storage.prototype), methods);
  // Items are also properties: `localStorage.theme = "dark"`, `Object.keys(localStorage)`.
  return new Proxy(shell, {
    get: (_, key: string) => (key === "length" ? items.size : key in shell ? shell[key] : items.get(key)),
    set: (_, key, value) => (methods.setItem(key, value), true),
    deleteProperty: (_, key) => (methods.removeItem(key), true),
    has: (_, key: string) => key in shell || items.has(key),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key: string) =>
      items.has(key) ? { value: items.get(key), enumerable: true, writable: true, configurable: true } : undefined,
  });
}
