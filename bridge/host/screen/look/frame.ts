import code from "embed-part:../../../look/index.ts";
import { LOOK } from "../../../protocol/look.js";
import { extend } from "../extras.js";
import type { Connection } from "../link/connection.js";
import type { Parts } from "../parts.js";

const BUNDLE = { id: LOOK, code: `__vivarium.provide("${LOOK}",require=>{${code}})` };

/** The frame in front, which is sent what it needs in order to look at its screen. */
export function lookingAt({ connection }: Parts): Connection {
  extend(connection).provide([BUNDLE], [LOOK]);
  return connection;
}
