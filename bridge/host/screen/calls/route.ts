import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import type { Message } from "../../../protocol/rpc.js";
import type { Connection } from "../link/connection.js";
import { extras, loadExtras } from "../load-extras.js";
import type { Parts } from "../parts.js";

/** Makes a capability call on behalf of the revision that `message` names, or else of the one on the screen. */
export async function routeCall(
  parts: Parts,
  name: string,
  params: unknown,
  message: Message,
  frame: Connection,
): Promise<unknown> {
  const { revisions, settings } = parts;
  const own = message.revision ?? revisions.current?.id;
  const { Calls } = extras ?? (await frame.waitFor(loadExtras()));
  const revision = revisions.heirOf(own);
  if (!revision || revision.build.program.partial)
    throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
  return (revisions.calls ??= new Calls(settings)).make(revision, { frame, id: message.id }, name, params);
}
