import type { FaultKind } from "../../../protocol/guest.js";
import { ignore } from "../../tasks.js";
import { loadExtras } from "../load-extras.js";
import type { Settings } from "../options.js";
import { type Berth, Connection } from "./connection.js";
import { Inbox, type InboxEvents } from "./inbox.js";
import { doubt, watch } from "./watchdog.js";

export type FrameEvents = InboxEvents & { lost(kind: FaultKind, message: string, from: Connection): void };

/** Opens a frame, with an inbox for what it sends and a watchdog for when it falls silent. */
export function connect(berth: Berth, settings: Settings, events: FrameEvents): Connection {
  const connection: Connection = new Connection(berth, settings, {
    receiver: (opened) => new Inbox(opened, settings, events),
    // A frame measures itself with its extras.
    ownBundles: async () => (settings.height === "auto" ? [(await loadExtras()).FRAME_EXTRAS] : []),
    otherHung: () => doubt(connection),
    lost: (kind, message) => events.lost(kind, message, connection),
  });
  connection.ready.then(() => watch(connection, settings.unresponsiveMs), ignore);
  // A new grant may soon be called.
  connection.onClose(settings.registry.onChange(() => void loadExtras().catch(ignore)));
  return connection;
}
