// The part of the frame's runtime that a first paint does not need: pointing, what outlasts an edit or a frame, the
// box of an alert, lasting storage, what the host fetches, `height: "auto"` and the choice of a mode under a dark host. The host sends it
// before it asks for any of them.
import type { Kernel } from "../../protocol/guest.js";
import type { GuestMethods } from "../../protocol/messages.js";
import { LOAD_RESOURCE } from "../../protocol/ready-made.js";
import { type Entry, frame, listEntries, methods, resolve, tell } from "./core.js";
import { boxDrawer } from "./standins/box.js";
import { holdPlace } from "./edit/carry.js";
import { describe, summarize } from "./inspect/describe.js";
import { watchHeight } from "./height/index.js";
import { elementsOf, inspect } from "./inspect/inspect.js";
import { pack, unpack } from "./move/luggage.js";
import { notePlace, takePlace } from "./move/place.js";
import { fetchByHost } from "./resources/fetch.js";
import { serveResources } from "./resources/outside.js";
import { FetchingRequest } from "./resources/xhr.js";
import { keepStorage } from "./standins/lasting.js";
import { setMarks } from "./select/overlay.js";
import { reach } from "./edit/reach.js";
import { sight, values } from "./edit/sight.js";
import { find, mark } from "./anchor/index.js";
import { layout } from "./inspect/layout.js";
import { isStill } from "./inspect/still.js";
import { select, selection, setSelectionMode } from "./select/selection.js";
import { watchTheme } from "./theme/index.js";

declare const require: (id: "vivarium/kernel") => Kernel;

/** Uses the targets only if none is stale, and says which are on the screen. */
function withEntries(targets: string[], use: (entries: Entry[]) => void): boolean[] {
  const entries = targets.map(resolve);
  if (entries.every((entry) => !!entry)) use(Array.from(new Set(entries)));
  return entries.map(Boolean);
}

Object.assign(methods, {
  listIds: () => listEntries().map(summarize),
  describe: (targets) => targets.map(resolve).map((entry) => (entry?.node ? describe(entry) : null)),
  inspect,
  layout,
  isStill,
  viewport: () => ({ width: innerWidth, height: innerHeight }),
  reach,
  sight,
  values,
  mark,
  find,
  pack,
  unpack,
  place: notePlace,
  takePlace,
  elementsOf: ({ revision, site }) => (revision === frame.visible?.id ? elementsOf(site).map(summarize) : []),
  selectionMode: setSelectionMode,
  select: (targets) => withEntries(targets, select),
  highlight: (targets) => withEntries(targets, (entries) => setMarks("highlighted", entries)),
  selection: () => selection().map(describe),
} satisfies Partial<GuestMethods>);

const kernel = require("vivarium/kernel");
frame.holdPlace = holdPlace;
frame.drawBox = boxDrawer(kernel);
frame.fetch = (input, init) => fetchByHost(kernel, input, init);
frame.Request = FetchingRequest;
frame.onGrants = () => {
  if (!kernel.granted(LOAD_RESOURCE)) return;
  frame.onGrants = undefined;
  serveResources(kernel);
};
frame.onGrants();
keepStorage(kernel);
watchTheme();
if (frame.setup.autoHeight) watchHeight(kernel, (height) => tell("height", height));
