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
  TOP,
  vacancies,
} from "./elements/registry.js";
export { anchorCounts, type Entry } from "./elements/ids.js";
export { givenKeys, latestSites, rememberSites } from "./elements/sites.js";
export { takeState } from "./calls/api.js";
export { HAND_OVER_MS } from "./render/stage.js";
export { packHistory, unpackHistory } from "./standins/history.js";
export { firstChildOf, focusedElement, isWithin, nextOf, parentOf, previousOf, shadowOf } from "./elements/tree.js";
export { input } from "./select/input.js";
export { tell } from "./link.js";
export { addStyle, adopt, adopted, AWAY, beforePaint, frame, hooks, later, localItems, methods } from "./state.js";
export { cookies, sessionItems } from "./state.js";
export { inksOnPage, onInk } from "./theme/canvas.js";
export { show, shown } from "./theme/shown.js";
export { locateInCss } from "./resources/addresses.js";
export { facesIn, fonts, withoutFonts } from "./resources/fonts.js";
export { isLoadingLibraries } from "./render/libraries.js";
export { scrollWithinFrame } from "./standins/scrolling.js";
export { PLACEHOLDER } from "./standins/images.js";
