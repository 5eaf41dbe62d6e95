// Where the host grants lasting storage, localStorage is filled from it before the first screen runs, and changes
// are written behind.
import { messageOf } from "../../../protocol/errors.js";
import type { Kernel } from "../../../protocol/guest.js";
import { LOAD_STORAGE, SAVE_STORAGE, type StorageChange } from "../../../protocol/ready-made.js";
import { frame, localItems } from "../core.js";
import { isClosed, refuse, request } from "./tools.js";

export function keepStorage(kernel: Kernel): void {
  const unsaved = new Set(localItems.keys());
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
      const changes = [...unsaved].map((key): StorageChange => [key, localItems.get(key) ?? null]);
      unsaved.clear();
      await request(kernel, SAVE_STORAGE, { changes }, "Saving localStorage", "").catch(onFailure);
    }
    saving = false;
  };
  const load = async () => {
    try {
      const entries = (await kernel.invoke(LOAD_STORAGE)) as [string, string][];
      if (isDraft) for (const each of [localItems, unsaved]) each.clear();
      for (const [key, value] of entries) localItems.set(key, value);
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
  frame.onStored = (key) => {
    if (localItems.has(key) || loaded) unsaved.add(key);
    else unsaved.delete(key);
    void save();
  };
}
