// All that a screen asks of the wasm. It is synchronous, and runs on the page's thread or in a worker.
import { sortProfiles } from "../../../../wasm/js/check.js";
import { Graph, type GraphEditRequest, type UpdateRequest } from "../../../../wasm/js/graph.js";
import { identityMethods } from "../../../../wasm/js/identity.js";
import type { Linker } from "../../../../wasm/js/linker.js";
import { traceMethods } from "../../../../wasm/js/trace.js";
import type { TransformProfiles } from "../../../../wasm/js/types.js";
import { warmMatching, warmUp } from "./warm.js";

export type Service = ReturnType<typeof createService>;

type ReplyCall = "applyReply" | "applyChangeset" | "countBlocks" | "mayBeFragment" | "refuseFragment";

/** A service, wherever it runs. */
export interface Door {
  call<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>): Promise<ReturnType<Service[Name]>>;
  /** Its worker has died, and every build with it. */
  readonly isLost?: boolean;
}

export function createService(linker: Linker, profile: TransformProfiles | undefined) {
  const graph = new Graph(linker, profile);
  const { editContext, formatEditContext, locate } = identityMethods(linker);
  return {
    update: (request: UpdateRequest) => graph.update(request),
    edit: (request: GraphEditRequest) => graph.edit(request),
    anchors: (id: number, sites: number[], marks: number[][]) => graph.anchors(id, sites, marks),
    reply: (name: ReplyCall, input: unknown, text: string) => linker.engine.call<unknown>(name, input, text),
    release: (id: number) => graph.release(id),
    close: () => graph.releaseAll(),
    warmUp: () => warmUp(new Graph(linker, profile), linker, sortProfiles(profile).all),
    warmMatching: () => warmMatching(new Graph(linker, undefined), linker),
    libraryAt: (address: string, as: "script" | "style") => graph.libraryAt(address, as),
    compileHandlers: (texts: string[]) => linker.engine.call<(string | null)[]>("compileHandlers", texts),
    editContext,
    formatEditContext,
    locate,
    ...traceMethods(linker),
  };
}
