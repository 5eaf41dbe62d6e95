import code from "embed-part:../../../guest/frame/late.ts";
import type { Bundle } from "../../../protocol/guest.js";
import { EXTRAS } from "../../../protocol/messages.js";
import type { Connection } from "./connection.js";

export const FRAME_EXTRAS: Bundle = { id: EXTRAS, code: `__vivarium.provide("${EXTRAS}",require=>{${code}})` };

/** Sends them, once. Whatever is asked of the frame after this finds them there. */
export function extend(connection: Connection): Connection {
  connection.provide([FRAME_EXTRAS], [EXTRAS]);
  return connection;
}
