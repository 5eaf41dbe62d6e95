// All that late.ts may use of the runtime's state. That part is built and sent apart, and its imports of this file
// become `require("vivarium/core")`: an import of any other file here would give it a second copy.
export {
  checkedEntryOf,
  entryOf,
  listEntries,
  onChange,
  onNamed,
  placeOf,
  resolve,
  screenElements,
  settleEntries,
} from "./elements/registry.js";
export type { Entry } from "./elements/ids.js";
export { firstChildOf, focusedElement, isWithin, nextOf, parentOf, previousOf, shadowOf } from "./elements/tree.js";
export { input } from "./select/input.js";
export { tell } from "./link.js";
export { addStyle, adopt, adopted, AWAY, beforePaint, frame, hooks, later, localItems, methods } from "./state.js";
export { inksOnPage, onInk } from "./theme/canvas.js";
export { show, shown } from "./theme/shown.js";
