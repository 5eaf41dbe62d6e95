// The compiler's worker. It has one wasm or two, and a service for each sandbox. remote.ts is the other side.
import type { GraphEditRequest, UpdateRequest } from "../../../../wasm/js/graph.js";
import type { Source, TransformProfile } from "../../../../wasm/js/index.js";
import { type Linker, startLinker } from "../../../../wasm/js/linker.js";
import { expectAllowed } from "../../../../wasm/js/load.js";
import { INTERNAL_ERROR, messageOf, RpcError } from "../../../protocol/errors.js";
import { Endpoint } from "../../../protocol/rpc.js";
import { createService, type Service } from "./service.js";
import { type Changes, changesOf, type Rewrite, type SentProfile, type SentWasm, withChanges } from "./wire.js";

const linkers: Linker[] = [];
let lastProfiles: SentProfile[] = [];
/** Those of the latest update. */
let rewrites: Map<string, Rewrite> | undefined;
const services = new Map<number, Record<keyof Service, (...args: never[]) => unknown>>();

const methods = {
  ping() {},
  expectAllowed,
  async load(sent: SentWasm) {
    return linkers.push(await startLinker("wasm" in sent ? sent.wasm : new Response(sent.body, sent.init))) - 1;
  },
  open(door: number, wasm: number, sent: SentProfile[]) {
    lastProfiles = sent.map((profile) => lastProfiles.find(({ key }) => key === profile.key) ?? profile);
    const profiles = lastProfiles.map((profile) => (profile.hasTransform ? { ...profile, transform } : profile));
    services.set(door, serviceFor(linkers[wasm]!, profiles.length ? profiles : undefined));
  },
  call(door: number, name: keyof Service, ...args: never[]) {
    const service = services.get(door)!;
    if (name === "close") services.delete(door);
    return service[name](...args);
  },
};

function transform(text: string): string {
  const rewrite = rewrites?.get(text) ?? { code: text };
  if ("error" in rewrite) throw new Error(rewrite.error);
  return rewrite.code as string;
}

/** A service whose sources come and go as their changes. */
function serviceFor(linker: Linker, profiles: TransformProfile[] | undefined) {
  const service = createService(linker, profiles);
  const sources = new Map<number | undefined, Source>();
  return {
    ...service,
    update(request: Omit<UpdateRequest, "source">, changes: Changes, rewritten: typeof rewrites) {
      const source = withChanges(sources.get(request.base), changes);
      rewrites = rewritten;
      const update = service.update({ ...request, source });
      sources.set(request.id, source);
      return update;
    },
    edit(request: GraphEditRequest) {
      const edited = service.edit(request);
      return edited.ok ? { ...edited, source: changesOf(edited.source, sources.get(request.base)) } : edited;
    },
    release(id: number) {
      sources.delete(id);
      service.release(id);
    },
  };
}

async function serve(method: string, args: unknown): Promise<unknown> {
  try {
    return await Reflect.apply(methods[method as keyof typeof methods], null, args as unknown[]);
  } catch (error) {
    throw new RpcError(INTERNAL_ERROR, messageOf(error), (error as Error).name);
  }
}

addEventListener("message", ({ ports }) => new Endpoint(ports[0]!, serve), { once: true });
