import { ENDPOINT_CLOSED, RpcError } from "../../../protocol/errors.js";
import { extras, loadExtras } from "../load-extras.js";
import type { Parts } from "../parts.js";

/** Makes a capability call on behalf of the revision `id`, or else of the one on the screen. */
export async function routeCall(parts: Parts, name: string, params: unknown, id: unknown): Promise<unknown> {
  const { connection, revisions, settings } = parts;
  const own = id ?? revisions.current?.id;
  const { Calls } = extras ?? (await connection.waitFor(loadExtras()));
  const revision = revisions.get(own);
  if (!revision || revision.build.program.partial)
    throw new RpcError(ENDPOINT_CLOSED, "This screen has been replaced.");
  return (revision.calls ??= new Calls(settings)).make(name, params);
}
