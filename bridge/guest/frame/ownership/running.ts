// Whose code is running. A stack names only the code, and revisions share that of the files which did not change.
// Each has guards of its own, though, and the first that a task meets says that the revision is at work.
import type { Code } from "../render/code.js";
import type { Revision } from "../render/revision.js";
import { frame, revisions } from "../state.js";

const { port1, port2 } = new MessageChannel();
const requestYield = port2.postMessage.bind(port2, 0) as () => void;
port1.onmessage = yielded;

/** The revisions whose code has run since the frame last yielded. */
const running = new Set<Revision>();

/** Hear that a new task has begun. */
export const onYield = new Set<() => void>();

export function noteRunning(revision: Revision): void {
  if (!running.size) requestYield();
  running.add(revision);
  revision.isRunning = true;
}

/** Says that a new task has begun. */
export function yielded(): void {
  for (const revision of running) revision.isRunning = false;
  running.clear();
  for (const listener of onYield) listener();
}

/** The open revisions that may run this code, the likeliest to be running it first. None if only closed ones are. */
export function runnersOf(code: Code): Revision[] {
  const has = ({ lineage }: Revision) => lineage.codes.has(code);
  const atWork = Array.from(running).filter(has);
  const open = (atWork.length ? atWork : Array.from(revisions.values()).filter(has)).filter(
    ({ phase }) => phase !== "closed",
  );
  // A person's event is for the screen that they see. Else the newer is the safer: what it is given lasts.
  const rank = (revision: Revision) =>
    self.event instanceof UIEvent && revision === frame.visible ? Infinity : revision.id;
  return open.sort((a, b) => rank(b) - rank(a));
}
