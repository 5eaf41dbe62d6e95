import code from "embed-part:../../../guest/frame/extras/index.ts";
import type { Bundle } from "../../../protocol/guest.js";
import type { Connection } from "../connection.js";

const ID = "vivarium/extras";

/** The frame's own extras. Its id is also that of its module. */
export const FRAME_EXTRAS: Bundle = { id: ID, code: `__vivarium.provide("${ID}",require=>{${code}})` };

/** Sends them, once. Whatever is asked of the frame after this finds them there. */
export function extend(connection: Connection): Connection {
  connection.provide([FRAME_EXTRAS], [ID]);
  return connection;
}
