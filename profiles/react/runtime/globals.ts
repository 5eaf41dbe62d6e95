// Globals that components take for granted, from the chat apps and bundlers that they were written for.
import type { Kernel } from "../../../bridge/protocol/guest.js";

export function installGlobals(kernel: Kernel): void {
  const refuse = (message: string) => async () => {
    kernel.report("blocked", message);
    throw Object.assign(new Error(message), { vivariumReported: true });
  };
  const strings = Object.fromEntries(Object.entries(kernel.env()).filter(([, value]) => typeof value === "string"));
  Object.assign(self, {
    // Libraries that look for Node read `process.versions.node`.
    process: { env: { NODE_ENV: "production", ...strings }, versions: {}, browser: true },
    storage: createStorage(),
    fs: { readFile: refuse("window.fs has no files here. Put the data in the source, or use a file input.") },
    claude: { complete: refuse("window.claude reaches no model here. Use a capability that the host grants.") },
  });
}

/** Claude's key-value store. It is kept in `localStorage`, and so lasts when the host has granted that. */
function createStorage(): object {
  const area = (shared: boolean) => `window.storage:${shared ? "shared" : "own"}:`;
  return {
    async get(key: string, shared = false) {
      const value = localStorage.getItem(area(shared) + key);
      return value === null ? null : { key, value, shared };
    },
    async set(key: string, value: unknown, shared = false) {
      localStorage.setItem(area(shared) + key, typeof value === "string" ? value : JSON.stringify(value));
      return { key, value, shared };
    },
    async delete(key: string, shared = false) {
      const deleted = localStorage.getItem(area(shared) + key) !== null;
      localStorage.removeItem(area(shared) + key);
      return { key, deleted, shared };
    },
    async list(prefix?: string | null, shared = false) {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(area(shared) + (prefix ?? "")));
      return { keys: names.map((name) => name.slice(area(shared).length)), prefix, shared };
    },
  };
}
