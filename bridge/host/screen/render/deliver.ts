// Sends a render, and calls it off if it is overtaken or takes too long.
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { RenderRequest, Shown } from "../../../protocol/render.js";
import type { Connection } from "../link/connection.js";
import { readFault, readShown } from "../link/validate.js";
import { deadline } from "../link/waiting.js";
import type { Parts } from "../parts.js";

/** How long a frame has to acknowledge that a render is called off. Past that, nobody knows what it shows. */
const CANCEL_MS = 2000;

/**
 * A `fault` is what kept it from the screen. `everyFile` is for a frame that lacks the request's base.
 * A render that is called off may have been committed already, so this always waits to hear which.
 */
export async function deliver(
  { revisions, settings }: Parts,
  connection: Connection,
  request: RenderRequest,
  everyFile: () => RenderRequest["files"],
  signal: AbortSignal,
): Promise<{ shown?: Shown; fault?: GuestFault }> {
  const ms = settings.requestTimeoutMs;
  const clocks: (() => void)[] = [];
  let reason: unknown;
  const callOff = (why: unknown) => {
    reason ??= why;
    connection.tell("cancel", request.revision);
  };
  const abort = () => callOff(signal.reason);
  const expire = () => {
    const message = `The render timed out after ${ms} ms. The code may await something that never comes.`;
    callOff(new RpcError(INTERNAL_ERROR, message));
    const giveUp = () => connection.lose("unresponsive", "The frame stopped answering during a render.");
    clocks.push(deadline(CANCEL_MS + settings.loopGuardMs, giveUp));
  };
  signal.addEventListener("abort", abort);
  try {
    const answer = connection.send("render", request);
    await Promise.race([answer, connection.ready]);
    clocks.push(deadline(ms, expire, () => !!revisions.calls?.awaitedApprovals));
    let said = await answer;
    if (said === "no base" && !reason) said = await connection.send("render", { ...request, files: everyFile() });
    const shown = readShown(said);
    if (!shown && reason) throw reason;
    return shown ? { shown } : { fault: readFault(said) };
  } finally {
    signal.removeEventListener("abort", abort);
    for (const stop of clocks) stop();
  }
}
