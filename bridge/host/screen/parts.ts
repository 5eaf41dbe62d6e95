import type { Compiler } from "./compiler/index.js";
import type { Connection } from "./link/connection.js";
import type { Settings } from "./options.js";
import type { Revisions } from "./render/revisions.js";

/** What every feature of one sandbox works with. */
export interface Parts {
  settings: Settings;
  compiler: Compiler;
  revisions: Revisions;
  /** The frame in front. */
  readonly connection: Connection;
}

/** By the sandbox's public handle. */
export const partsOf = new WeakMap<object, Parts>();
