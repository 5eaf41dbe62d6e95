// Which state a component is drawn on, and what is tried next if it throws on that.
import type { RenderRequest } from "../../../protocol/render.js";
import type { Way } from "../../../protocol/renderer.js";
import { isLoading } from "../inspect/rest.js";
import { input } from "../select/input.js";
import type { Revision } from "./revision.js";
import { type Screen, screens } from "./screens.js";

/** How long a screen may take to get its first data. */
const STARTING_MS = 30_000;

export function waysFor(revision: Revision, base: Screen | undefined, request: RenderRequest): Way[] {
  const { rollsBack, stream, fresh } = request;
  if (stream || fresh) return ["present", "none"];
  const onState: Way[] = base?.aside && isTextOf(base.aside.files, revision) ? ["aside", "present"] : ["present"];
  if (!rollsBack) return [...onState, "none, setting aside"];
  // The edit is to blame for a crash this late only if the source before it can draw the same state.
  if (!base || !isStarting(base)) return onState;
  // A screen that was drawn without its data would wait for that for ever.
  return [...onState, ...(rollsBack.wasLoading ? [] : (["last drawn"] as const)), "none"];
}

/** Whether the last whole screen has yet to show what it does with its first data. */
export function awaitsFirstData(): boolean {
  const screen = screens.shelved ? screens.shelved.screen : screens.front;
  return !!screen && isStarting(screen) && isLoading();
}

function isStarting({ shownAt }: Screen): boolean {
  return input.usedAt < shownAt && performance.now() - shownAt < STARTING_MS;
}

function isTextOf(files: Map<string, string>, { source: { list } }: Revision): boolean {
  return list.length === files.size && list.every(({ name, text }) => files.get(name) === text);
}
