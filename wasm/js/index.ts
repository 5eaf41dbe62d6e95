// `vivarium-oxc/transform`: the transformer, for a page, a worker or Node.
import type { SourceInput } from "./bytes.js";
import { checkSource } from "./check.js";
import { Trap } from "./engine.js";
import { expectShape } from "./expect.js";
import type { ScriptResult, Source, Wanted } from "./generated.js";
import { identityMethods, type IdentityMethods } from "./identity.js";
import type { Linker } from "./linker.js";
import {
  type Application,
  type ChangesetRequest,
  ofChangeset,
  ofReply,
  type ReplyRequest,
  type ReplyResult,
} from "./reply.js";
import { trapped } from "./run.js";
import { loadLinker } from "./shared.js";
import { traceMethods, type TraceMethods } from "./trace.js";
import type {
  Linkable,
  LinkOptions,
  TransformerOptions,
  TransformOptions,
  TransformProfiles,
  TransformResult,
} from "./types.js";

export type * from "./generated.js";
export { FORMAT_VERSION } from "./generated.js";
export type { SourceInput } from "./bytes.js";
export type { Edit, EditRequest, EditResult } from "./edit.js";
export type { FormatOptions } from "./identity.js";
export type { WasmSource } from "./load.js";
export type { ChangesetRequest, Reply, ReplyRequest, ReplyResult } from "./reply.js";
export type * from "./types.js";

/** Every method is synchronous. Bad source gives `ok: false`; only a wrong call throws. */
export interface Transformer extends IdentityMethods, TraceMethods {
  /** With a profile, the result is also what a sandbox renders. */
  transform(
    source: SourceInput,
    options: TransformOptions & { profile: TransformProfiles },
  ): TransformResult & Linkable;
  /** The source as an ES module, with its map, sites, imports, capabilities and diagnostics. */
  transform(source: SourceInput, options?: TransformOptions): TransformResult;
  /** Only what a sandbox renders. */
  link(source: SourceInput, options?: LinkOptions): Linkable;
  /** The files that one file imports by a path, each with the names that it may have. An entry is always a script. */
  wantedFiles(text: string, filename: string, isEntry?: boolean): Wanted[];
  /** The body of an async function in TypeScript, as JavaScript on the same lines. */
  transformScript(code: string): ScriptResult;
  /** Applies every change in a model's reply, or none. */
  applyReply(request: ReplyRequest<Source>): ReplyResult<Source>;
  applyReply(request: ReplyRequest): ReplyResult;
  /** Applies a `vivarium-changeset` that has only UI patches. */
  applyChangeset(request: ChangesetRequest<Source>): ReplyResult<Source>;
  applyChangeset(request: ChangesetRequest): ReplyResult;
}

const TRANSFORM = { filename: "name", standalone: "boolean", jsxImportSource: "name", profile: "object" } as const;
const LINK = { filename: "name", profile: "object", partial: "boolean", known: "list" } as const;

const transformers = new WeakMap<Linker, Transformer>();

/** Loads the wasm, once for each place that it comes from. A load that failed is tried again. */
export async function createTransformer(options: TransformerOptions = {}): Promise<Transformer> {
  expectShape(options, "the options of createTransformer", { wasm: "" });
  const linker = await loadLinker(options.wasm);
  if (!transformers.has(linker)) transformers.set(linker, transformerOn(linker));
  return transformers.get(linker)!;
}

function transformerOn(linker: Linker): Transformer {
  const apply = (source: SourceInput | null | undefined, prepare: () => Application) => {
    checkSource(source ?? "");
    const { call, read } = prepare();
    try {
      return read(linker.engine.call(...call)) as ReplyResult<Source>;
    } catch (error) {
      if (!(error instanceof Trap)) throw error;
      return read({ Err: { prose: "", diagnostics: [trapped(error, "reply")] } }) as ReplyResult<Source>;
    }
  };
  return {
    transform(source: SourceInput, options: TransformOptions = {}) {
      expectShape(options, "the options of transform", TRANSFORM);
      return linker.runner.run("transform", source, options) as TransformResult & Linkable;
    },
    link(source, options = {}) {
      expectShape(options, "the options of link", LINK);
      return linker.link(source, options);
    },
    wantedFiles(text, filename, isEntry = false) {
      try {
        return linker.engine.call("wanted", [filename, isEntry], text);
      } catch (error) {
        // The transform of this file will say what is wrong with it.
        if (error instanceof Trap) return [];
        throw error;
      }
    },
    transformScript(code) {
      if (typeof code !== "string") throw new TypeError("A script is a string.");
      try {
        return linker.engine.call("transformScript", null, code);
      } catch (error) {
        if (error instanceof Trap) return { ok: false, code: "", diagnostics: [trapped(error, "script.ts")] };
        throw error;
      }
    },
    applyReply(request: ReplyRequest) {
      expectShape(request, "the options of applyReply", { source: "", filename: "name", reply: "" });
      return apply(request.source, () => ofReply(request));
    },
    applyChangeset(request: ChangesetRequest) {
      const shape = { source: "", filename: "name", changeset: "", artifactId: "name" } as const;
      expectShape(request, "the options of applyChangeset", shape);
      return apply(request.source, () => ofChangeset(request));
    },
    ...identityMethods(linker),
    ...traceMethods(linker),
  };
}
