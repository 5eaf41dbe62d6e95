// Sends a render, and calls it off if it is overtaken or takes too long.
import { INTERNAL_ERROR, RpcError } from "../../../protocol/errors.js";
import type { GuestFault } from "../../../protocol/faults.js";
import type { RenderRequest } from "../../../protocol/render.js";
import { readFault } from "../link/validate.js";
import { deadline } from "../link/waiting.js";
import type { Parts } from "../parts.js";

/** How long a frame has to acknowledge that a render is called off. Past that, nobody knows what it shows. */
const CANCEL_MS = 2000;

/**
 * Resolves to the fault that kept it from the screen, if any. `everyFile` is for a frame that lacks the request's base.
 * A render that is called off may have been committed already, so this always waits to hear which.
 */
export async function deliver(
  { connection, revisions, settings }: Parts,
  request: RenderRequest,
  everyFile: () => RenderRequest["files"],
  signal: AbortSignal,
): Promise<GuestFault | undefined> {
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
    clocks.push(deadline(ms, expire, () => revisions.all.some(({ calls }) => calls?.awaitedApprovals)));
    let fault = await answer;
    if (fault === "no base" && !reason) fault = await connection.send("render", { ...request, files: everyFile() });
    if (fault && reason) throw reason;
    return fault ? readFault(fault) : undefined;
  } finally {
    signal.removeEventListener("abort", abort);
    for (const stop of clocks) stop();
  }
}
