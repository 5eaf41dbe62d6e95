// Finds out that a frame has stopped answering.
import { ignore } from "../../tasks.js";
import type { Connection } from "./connection.js";
import { deadline } from "./waiting.js";

/** The watchdog counts its own turns, not time, so a host that was busy or asleep does not blame the frame. */
const TURNS = 4;
/** How long a frame has to answer once another has fallen silent, probably in the same process. */
const AFTER_HANG_MS = 1500;

/** Gives the frame up once it has been silent for `ms`. */
export function watch(connection: Connection, ms: number): void {
  if (connection.closed || ms > 2 ** 31) return;
  let silentTurns = 0;
  const timer = setInterval(() => {
    if (!silentTurns++) connection.send("ping").then(() => (silentTurns = 0), ignore);
    else if (silentTurns > TURNS) connection.lose("unresponsive", `The frame has not answered for ${ms} ms.`);
  }, ms / TURNS);
  connection.onClose(() => clearInterval(timer));
}

/** Another frame of the page has hung. */
export function doubt(connection: Connection): void {
  const message = "The frame shares its process with one that has stopped answering.";
  const cancel = deadline(AFTER_HANG_MS, () => connection.lose("unresponsive", message));
  connection.send("ping").then(cancel, cancel);
}
