import { ignore } from "../../tasks.js";
import { loadExtras } from "../load-extras.js";
import type { Settings } from "../options.js";
import { Connection, type ConnectionHooks } from "./connection.js";
import { Inbox, type InboxEvents } from "./inbox.js";
import { doubt, watch } from "./watchdog.js";

export type FrameEvents = InboxEvents & Pick<ConnectionHooks, "lost">;

/** Opens a frame, with an inbox for what it sends and a watchdog for when it falls silent. */
export function connect(container: Element, settings: Settings, events: FrameEvents): Connection {
  const connection: Connection = new Connection(container, settings, {
    receiver: (opened) => new Inbox(opened, settings, events),
    // A frame measures itself with its extras.
    ownBundles: async () => (settings.height === "auto" ? [(await loadExtras()).FRAME_EXTRAS] : []),
    otherHung: () => doubt(connection),
    lost: events.lost,
  });
  connection.ready.then(() => watch(connection, settings.unresponsiveMs), ignore);
  // A new grant may soon be called.
  connection.onClose(settings.registry.onChange(() => void loadExtras().catch(ignore)));
  return connection;
}
