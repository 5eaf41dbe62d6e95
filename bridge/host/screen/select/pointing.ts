// The sandbox's methods that name, select and describe elements.
import type { Edit } from "../../../../wasm/js/index.js";
import type { ElementDescriptor } from "../../../protocol/inspect.js";
import { SELECTION_COUNT } from "../../../protocol/messages.js";
import { expect } from "../../expect.js";
import { editable } from "../edit/editable.js";
import { spliceEdit } from "../edit/splice.js";
import { anchor, resolve } from "../inspect/anchor.js";
import { createEditContext, expectLive, expectTargets } from "../inspect/context.js";
import { descriptorReader, watchLayout } from "../inspect/layout.js";
import { extend } from "../link/extend.js";
import { list } from "../link/validate.js";
import type { Parts } from "../parts.js";
import type { EditOptions } from "../types.js";
import { readEach, readSummaries } from "./validate.js";

export type Pointing = ReturnType<typeof createPointing>;

export function createPointing(parts: Parts) {
  const { compiler, revisions } = parts;
  let isSelecting = false;
  let hasSelection = false;

  const frame = () => extend(parts.connection);

  const mark = async (method: "select" | "highlight", targets: string[]) => {
    expectTargets(targets, method);
    expectLive(targets, list(await frame().ask(method, targets), targets.length));
  };

  return {
    /** For a frame that has taken another's place. */
    resume() {
      if (isSelecting) frame().tell("selectionMode", true);
    },
    /** Undefined if it cannot be so: a person picks only in selection mode, and only a selection can be cleared. */
    readPicks(params: unknown): ElementDescriptor[] | undefined {
      const picks = list(params, SELECTION_COUNT);
      if (!(picks.length ? isSelecting : hasSelection)) return undefined;
      hasSelection = picks.length > 0;
      return picks.map(descriptorReader(parts));
    },
    spliceEdit: (target: string, edit: Edit, options: EditOptions) => spliceEdit(parts, target, edit, options),
    watchLayout: watchLayout.bind(null, parts),
    editable: editable.bind(null, parts),
    anchor: anchor.bind(null, parts),
    resolve: resolve.bind(null, parts),

    listIds: async () => readSummaries(await frame().ask("listIds")),
    async describeElements(targets: string[]) {
      expectTargets(targets, "describeElements");
      return readEach(await frame().ask("describe", targets), targets.length, descriptorReader(parts));
    },
    async elementsAt(offset: number, filename?: string) {
      expect(Number.isInteger(offset) && offset >= 0, "elementsAt takes an offset into the source.");
      await compiler.fetchWhole();
      const shown = revisions.draft ?? revisions.current;
      if (!shown) return [];
      const { filenames, sites, source } = shown.build.result;
      const file = filename === undefined ? 0 : filenames.indexOf(filename);
      expect(
        file >= 0 || (typeof source !== "string" && Object.hasOwn(source.files, filename!)),
        `The source has no file "${filename}".`,
      );
      const site = file < 0 ? null : await compiler.ask("locate", sites, file, offset);
      return site === null ? [] : readSummaries(await frame().ask("elementsOf", { revision: shown.id, site }));
    },
    createEditContext: (targets: string[]) => createEditContext(parts, targets),
    async setSelectionMode(on: boolean) {
      await frame().ask("selectionMode", (isSelecting = !!on));
    },
    async select(targets: string[]) {
      await mark("select", targets);
      hasSelection = targets.length > 0;
    },
    highlight: (targets: string[]) => mark("highlight", targets),
    getSelection: async () => list(await frame().ask("selection"), 10_000).map(descriptorReader(parts)),
  };
}
