// localStorage, sessionStorage and cookies, in memory for the life of the frame. Where the host grants lasting
// storage, localStorage is filled from it before the first screen runs, and changes are written behind.
import { messageOf } from "../../../protocol/errors.js";
import type { Kernel } from "../../../protocol/guest.js";
import { LOAD_STORAGE, SAVE_STORAGE, type StorageChange } from "../../../protocol/ready-made.js";
import { assign, define, defineProperty, ignore, isClosed, refuse, request } from "./tools.js";

/** In characters, about what browsers allow. */
const QUOTA = 5_000_000;

export function installStorage(kernel: Kernel): void {
  const items = new Map<string, string>();
  const unsaved = new Set<string>();
  let loading: Promise<void> | undefined;
  let loaded = false;
  let saving = false;
  /** A stream's prefix can neither load nor save. What it wrote is forgotten when the next whole screen loads. */
  let isDraft = false;
  const onFailure = (error: unknown) => {
    if (!isClosed(error)) return false;
    loading = undefined;
    return (isDraft = true);
  };
  const save = async () => {
    if (saving || !loaded) return;
    saving = true;
    // Changes made together go as one call, and so do those made while a call is under way.
    await loading;
    while (unsaved.size && kernel.granted(SAVE_STORAGE)) {
      const changes = [...unsaved].map((key): StorageChange => [key, items.get(key) ?? null]);
      unsaved.clear();
      await request(kernel, SAVE_STORAGE, { changes }, "Saving localStorage", "").catch(onFailure);
    }
    saving = false;
  };
  const load = async () => {
    try {
      const entries = (await kernel.invoke(LOAD_STORAGE)) as [string, string][];
      if (isDraft) for (const each of [items, unsaved]) each.clear();
      for (const [key, value] of entries) items.set(key, value);
      isDraft = false;
      loaded = true;
    } catch (error) {
      // Nothing is saved either, since a screen that starts empty would overwrite what is kept.
      if (!onFailure(error)) refuse(kernel, `Loading localStorage failed: ${messageOf(error)}`);
    }
  };
  kernel.use({
    async prepare() {
      // A load that an overtaken render began may end with that render.
      await loading;
      if (kernel.granted(LOAD_STORAGE)) await (loading ??= load());
    },
    committed: save,
  });
  const onChange = (key: string) => {
    if (items.has(key) || loaded) unsaved.add(key);
    else unsaved.delete(key);
    void save();
  };
  define(self, "localStorage", createStorage(items, onChange));
  define(self, "sessionStorage", createStorage(new Map(), ignore));

  const cookies = new Map<string, [pair: string, expires: number]>();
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
