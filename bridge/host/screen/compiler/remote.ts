// A door whose service runs in a worker. worker.ts is the other side.
import { sortProfiles } from "../../../../wasm/js/check.js";
import type { GraphEditRequest, UpdateRequest } from "../../../../wasm/js/graph.js";
import type {
  CodeLocation,
  EditResult,
  Linkable,
  Source,
  TransformProfile,
  WasmSource,
} from "../../../../wasm/js/index.js";
import { isScriptOf, textsOf } from "../../../../wasm/js/run.js";
import { messageOf } from "../../../protocol/errors.js";
import type { SandboxOptions } from "../types.js";
import type { Door, Service } from "./service.js";
import { onThread } from "./thread.js";
import { changesOf, type Rewrite, type SentProfile, withChanges } from "./wire.js";

const profileKeys = new WeakMap<TransformProfile, number>();
let lastNumber = 0;

export async function openWorkerDoor(wasm: WasmSource, profile: SandboxOptions["profile"]): Promise<Door> {
  const door = ++lastNumber;
  const { all, scripts } = sortProfiles(profile);
  const thread = await onThread(wasm, async (living) => {
    await living.call("open", door, await living.load(wasm), all.map(toSend));
    return living;
  });

  const send = (name: keyof Service, ...args: unknown[]) => thread.call("call", door, name, ...args);
  const sources = new Map<number | undefined, Source>();
  let rewrites: Map<string, Rewrite> | undefined;

  /** The calls whose arguments do not cross as they are. */
  const adapted: Partial<Record<keyof Service, (...args: never[]) => Promise<unknown>>> = {
    update({ source, ...request }: UpdateRequest) {
      sources.set(request.id, source);
      if (scripts?.transform) rewrites = rewriteAll(source, scripts, rewrites);
      return send("update", request, changesOf(source, sources.get(request.base)), rewrites);
    },
    async edit(request: GraphEditRequest) {
      const edited = (await send("edit", { ...request, edit: cloneable(request.edit, 3) })) as EditResult;
      return edited.ok ? { ...edited, source: withChanges(sources.get(request.base), edited.source) } : edited;
    },
    release(id: number) {
      sources.delete(id);
      return send("release", id);
    },
    mapLocations: (result: Linkable, locations: CodeLocation[]) =>
      send("mapLocations", onlyFiles(result, new Set(locations.map(({ module }) => module))), locations),
  };

  return {
    call(name, ...args) {
      const [first, ...rest] = args as unknown[];
      return (adapted[name]?.(...(args as never[])) ?? send(name, plain(first), ...rest)) as Promise<never>;
    },
    get isLost() {
      return thread.isLost;
    },
  };
}

/** The host's objects may be proxies, which cannot be cloned. The wasm reads them as JSON anyway. */
function plain<T>(value: T): T {
  return typeof value === "object" ? (JSON.parse(JSON.stringify(value)) as T) : value;
}

function toSend(profile: TransformProfile): SentProfile {
  if (!profileKeys.has(profile)) profileKeys.set(profile, ++lastNumber);
  const { name, language, modules, libraries, transform } = profile;
  const data = plain({ name, language, modules, libraries: libraries && { spec: libraries.spec } });
  return { ...data, key: profileKeys.get(profile)!, hasTransform: !!transform };
}

/** What the profile's transform makes of each script. It is not asked again about a text that it has just seen. */
function rewriteAll(source: Source, profile: TransformProfile, earlier: Map<string, Rewrite> | undefined) {
  const rewrite = (text: string): Rewrite => {
    const known = earlier?.get(text);
    if (known && "code" in known) return known;
    try {
      const code: unknown = profile.transform!(text);
      return { code: typeof code === "string" ? code : null };
    } catch (error) {
      return { error: messageOf(error) };
    }
  };
  const scripts = textsOf(source, "").filter(([name]) => isScriptOf(source, name));
  return new Map(scripts.map(([, text]) => [text, rewrite(text)]));
}

/** An edit holds only primitives, and no deeper than this. Any other value is refused alike, so a Map can stand for it. */
function cloneable(value: unknown, depth: number): unknown {
  if (Object(value) !== value && typeof value !== "symbol") return value;
  if (!depth || typeof value !== "object") return depth === 3 ? null : new Map();
  const fields = Object.entries(value!).map(([key, it]) => [key, cloneable(it, depth - 1)] as const);
  return Array.isArray(value) ? fields.map(([, it]) => it) : Object.fromEntries(fields);
}

/** As much of a result as it takes to map places in these files. */
function onlyFiles({ source, filenames, linked }: Linkable, files: Set<number>) {
  const names = filenames.filter((_, file) => files.has(file));
  const modules = Array.from(linked?.modules ?? [], ({ map }, file) => (files.has(file) ? { map } : undefined));
  const texts = typeof source !== "string" && Object.fromEntries(names.map((name) => [name, source.files[name]]));
  return { source: texts ? { files: texts } : source, filenames: [...filenames], linked: { modules } };
}
