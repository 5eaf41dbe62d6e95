// The runtime of a screen's frame. The bootstrap runs it once, before any library or generated code.
import { ENDPOINT_CLOSED, METHOD_NOT_FOUND, RpcError } from "../../protocol/errors.js";
import type { Kernel } from "../../protocol/guest.js";
import { BRAND, EVENT_PREFIX, type GuestMethods, RUNTIME_PREFIX } from "../../protocol/messages.js";
import { deliver, invoke } from "./calls/api.js";
import { watchConsole } from "./faults/console.js";
import * as core from "./core.js";
import { watchElements } from "./elements/registry.js";
import { reportFault, watchFaults } from "./faults/report.js";
import { watchInput } from "./select/input.js";
import { hasLibrary, loadBundles, loadSent, provide, require } from "./render/libraries.js";
import { ask, connect } from "./link.js";
import { trackAudio } from "./ownership/audio.js";
import { trackListeners } from "./ownership/listeners.js";
import { trackLookups } from "./ownership/lookups.js";
import { trackNodes } from "./ownership/nodes.js";
import { caller } from "./ownership/caller.js";
import { ownerOf } from "./ownership/owner.js";
import { yielded } from "./ownership/running.js";
import { trackTimers } from "./ownership/timers.js";
import { rest } from "./inspect/rest.js";
import { takeAssets } from "./render/assets.js";
import { renderPage, takePages } from "./render/page.js";
import type { Revision } from "./render/revision.js";
import { ROOT_CSS } from "./render/roots.js";
import { define } from "./render/scripts.js";
import { cancel, render, unmount } from "./render/stage.js";
import { locateInCss, locateWith } from "./resources/addresses.js";
import { addFont, loadFonts } from "./resources/fonts.js";
import { addLastingSheet } from "./resources/sheets.js";
import { navigate } from "./standins/history.js";
import { installStandins } from "./standins/index.js";
import { addStyle, adopt, env, frame, hooks, methods } from "./state.js";
import { rewind } from "./stream/rewind.js";
import { watchCanvasText } from "./theme/canvas.js";
import { takeTheme, tellTheme } from "./theme/shown.js";

const kernel: Kernel = {
  use(added) {
    hooks.push(added);
    tellTheme(added);
  },
  render(renderer) {
    frame.renderer = renderer;
  },
  renderPages: (renderer) => takePages(renderer, rootStyle),
  report: (kind, message, cause) => reportFault(kind, cause, { message, place: new Error().stack }),
  env,
  addSheet: addLastingSheet,
  addFont,
  loadFonts,
  locateWith,
  locateInCss: (css) => locateInCss(css),
  brand: () => (hasLibrary(BRAND) ? (require(BRAND) as ReturnType<Kernel["brand"]>) : undefined),
  granted: (name) => frame.setup.capabilities.some((granted) => granted.name === name),
  async invoke(name, params, signal) {
    const asking = caller(true);
    const revision = answering();
    const owner = asking === undefined ? revision && ownerOf(revision) : asking;
    if (!owner || owner.partial) throw new RpcError(ENDPOINT_CLOSED, "No whole screen is showing.");
    return invoke(owner, name, params, signal);
  },
  load: (specifier) => loadSent(ask("library", specifier)),
  own(stop) {
    const owner = caller(true);
    if (owner === null) stop();
    return owner?.defer(stop) ?? (() => {});
  },
  adopt,
};

/** The revision that a stand-in calls for, when no generated code is on the stack. */
function answering(): Revision | undefined {
  const { visible, loading } = frame;
  return visible && !visible.partial ? visible : (loading ?? visible);
}

Object.assign(methods, {
  setup(setup) {
    frame.setup = setup;
    takeTheme();
  },
  provide: async ({ bundles, start }) => void (await loadBundles(bundles, start)),
  grants(grants) {
    Object.assign(frame.setup, grants);
    frame.onGrants?.();
  },
  async theme(theme) {
    // What measures a screen may be on its way.
    await loadBundles([]);
    frame.setup.theme = theme;
    takeTheme();
  },
  navigate,
  ping() {},
  rest,
  async render(request) {
    takeAssets(request.assets);
    // The renderer may be on its way.
    if (!frame.renderer) await loadBundles([]);
    return (frame.pages ? renderPage : render)(request);
  },
  cancel,
  rewind,
  unmount,
} satisfies Partial<GuestMethods>);

Object.defineProperty(self, "__vivarium", { value: Object.freeze({ provide, define }) });
provide("vivarium/kernel", (_, module) => (module.exports = kernel));
provide("vivarium/core", (_, module) => (module.exports = core));
const rootStyle = addStyle(ROOT_CSS);
watchFaults();
watchConsole();
watchInput();
watchElements();
installStandins(kernel);
watchCanvasText();
trackTimers();
trackListeners();
trackLookups();
trackNodes();
trackAudio();

connect((method, params) => {
  yielded();
  if (method.startsWith(EVENT_PREFIX)) return deliver(method.slice(EVENT_PREFIX.length), params);
  const name = method.slice(RUNTIME_PREFIX.length) as keyof GuestMethods;
  const answer = (): unknown => {
    if (!Object.hasOwn(methods, name)) throw new RpcError(METHOD_NOT_FOUND, `The frame has no method "${method}".`);
    return methods[name]!(params as never);
  };
  // The methods of late.ts may be on their way.
  return name in methods ? answer() : loadBundles([]).then(answer);
});
