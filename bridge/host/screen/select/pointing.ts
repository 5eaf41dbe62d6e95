// The sandbox's methods that name, select and describe elements.
import type { Edit } from "../../../../wasm/js/index.js";
import { type ElementDescriptor, SELECTION_COUNT } from "../../../protocol/messages.js";
import { expect } from "../../expect.js";
import type { Connection } from "../link/connection.js";
import type { Revisions } from "../render/revisions.js";
import { list } from "../link/validate.js";
import { assembleContext, expectLive, expectTargets, inspect } from "../inspect/context.js";
import { spliceEdit } from "../edit/splice.js";
import { extend } from "../link/extend.js";
import { readDescriptor, readEach, readSummaries } from "./validate.js";

export type Pointing = ReturnType<typeof createPointing>;

export function createPointing(connect: () => Connection, revisions: Revisions) {
  let isSelecting = false;

  const frame = () => extend(connect());

  const mark = async (method: "select" | "highlight", targets: string[]) => {
    expectTargets(targets, method);
    expectLive(targets, list(await frame().ask(method, targets), targets.length));
  };

  return {
    /** For a frame that has taken another's place. */
    resume() {
      if (isSelecting) frame().tell("selectionMode", true);
    },
    /** Undefined unless a person can be picking. */
    readPicks: (params: unknown): ElementDescriptor[] | undefined =>
      isSelecting ? list(params, SELECTION_COUNT).map(readDescriptor) : undefined,
    spliceEdit: (target: string, edit: Edit) => spliceEdit(frame(), revisions, target, edit),

    listIds: async () => readSummaries(await frame().ask("listIds")),
    async describeElements(targets: string[]) {
      expectTargets(targets, "describeElements");
      return readEach(await frame().ask("describe", targets), targets.length, readDescriptor);
    },
    async elementsAt(offset: number, filename?: string) {
      expect(Number.isInteger(offset) && offset >= 0, "elementsAt takes an offset into the source.");
      const transformer = await revisions.loadTransformer();
      const shown = revisions.draft ?? revisions.current;
      if (!shown) return [];
      const { filenames, sites, source } = shown.result;
      const file = filename === undefined ? 0 : filenames.indexOf(filename);
      expect(
        file >= 0 || (typeof source !== "string" && Object.hasOwn(source.files, filename!)),
        `The source has no file "${filename}".`,
      );
      const site = file < 0 ? null : transformer.locate(sites, file, offset);
      return site === null ? [] : readSummaries(await frame().ask("elementsOf", { revision: shown.id, site }));
    },
    async createEditContext(targets: string[]) {
      expectTargets(targets, "createEditContext");
      return assembleContext(await inspect(frame(), revisions, targets), revisions);
    },
    async setSelectionMode(on: boolean) {
      await frame().ask("selectionMode", (isSelecting = !!on));
    },
    select: (targets: string[]) => mark("select", targets),
    highlight: (targets: string[]) => mark("highlight", targets),
    getSelection: async () => list(await frame().ask("selection"), 10_000).map(readDescriptor),
  };
}
