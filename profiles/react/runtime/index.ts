// The React profile's part in the frame: it renders components, and says where their elements come from.
import { Fragment, use } from "react";
import type { Kernel, LibraryFactory } from "../../../bridge/protocol/guest.js";
import type { RevisionView } from "../../../bridge/protocol/renderer.js";
import { noticeQuestions, recall, watchCallbacks } from "./callbacks.js";
import { inherit, keeper, type Kept, RevisionContext } from "./components.js";
import { creator, jsxHelpers, plainJsx, stampClones } from "./elements.js";
import { skipEntrances, watchStreamEnds } from "./entrances.js";
import { explain } from "./errors.js";
import { facades } from "./facade.js";
import { locator } from "./places.js";
import { installGlobals } from "./globals.js";
import { followSelects } from "./hooks/defaults.js";
import { hookHelpers } from "./hooks/marks.js";
import { ReactDOM } from "./react.js";
import { fiberOf, findDOMNode, isListening, propsOf } from "./internals.js";
import { remove, show } from "./root.js";
import { rowFinder } from "./rows.js";
import { seams } from "./seams.js";
import { followEdits } from "./siblings.js";
import { useOf } from "./uses.js";
import { warmUp } from "./warm.js";

declare const __vivarium: { provide(id: string, factory: LibraryFactory): void };
declare const require: (id: "vivarium/kernel") => Kernel;

const kernel = require("vivarium/kernel");
const inheritances = new WeakMap<RevisionView, Kept>();
const unchanged = (value: unknown) => value;

stampClones();
const warming = setTimeout(warmUp, 30, kernel.adopt(document.createElement("div")));
installGlobals(kernel);
noticeQuestions(kernel);
watchStreamEnds(kernel);
followSelects(kernel);
Object.assign(ReactDOM, { findDOMNode });

// A revision has its own `useApi`. This one is for a host's modules, which all revisions share.
__vivarium.provide("vivarium", (_, module) => (module.exports = { useApi: () => use(RevisionContext)?.lineage.api }));
__vivarium.provide("vivarium/seams", (_, module) => (module.exports = seams));

kernel.render({
  open(revision, base) {
    clearTimeout(warming);
    if (base) followEdits();
    const inherited = inheritances.get(base!);
    const kept = inherit(inherited);
    inheritances.set(revision, kept);
    const create = skipEntrances(watchCallbacks(creator(revision)), revision);
    return {
      helpers: (file, numbered) => ({
        ...jsxHelpers(create, numbered),
        ...hookHelpers(file),
        keep: revision.mounts ? unchanged : keeper(revision, file, kept, inherited),
      }),
      libraries: facades(revision),
    };
  },
  helpers: { Fragment, jsx: plainJsx, jsxs: plainJsx, keep: unchanged },
  show,
  remove,
  locator,
  useOf,
  rowFinder,
  owns: (node) => !!fiberOf(node),
  isListening,
  controls(element) {
    const fiber = fiberOf(element);
    const { value, checked, open } = (fiber && propsOf(fiber)) ?? {};
    return (element.matches("[type=checkbox],[type=radio]") ? checked : (value ?? open)) !== undefined;
  },
  explain,
  recall,
});
