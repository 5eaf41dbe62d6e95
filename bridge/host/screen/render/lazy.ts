// A profile's modules whose text is loaded when a source first imports them.
import type { Linked } from "../../../../wasm/js/index.js";
import type { Profile } from "../../profile.js";
import { type CompilerOptions, withCompiler } from "../compiler/index.js";

type Needs = Pick<Linked, "libraries" | "provided">;

const linked = new WeakMap<Profile, Map<string, Promise<Needs>>>();

/** What a program needs, with its lazy modules and all that those need. */
export async function withLazyModules(needs: Needs, profile: Profile, settings: CompilerOptions): Promise<Needs> {
  const [libraries, provided] = [[...needs.libraries], { ...needs.provided }];
  const known = linked.get(profile) ?? linked.set(profile, new Map()).get(profile)!;
  const seen = new Set<string>();
  for (const { specifier } of libraries) {
    if (!Object.hasOwn(profile.lazyModules!, specifier) || seen.has(specifier)) continue;
    seen.add(specifier);
    if (!known.has(specifier)) known.set(specifier, link(specifier, profile, settings));
    const own = await known.get(specifier)!.catch((cause: Error) => {
      known.delete(specifier);
      throw new Error(`The profile's module "${specifier}" could not be loaded: ${cause?.message ?? cause}`, { cause });
    });
    libraries.push(...own.libraries);
    Object.assign(provided, own.provided);
  }
  return { libraries, provided };
}

/** Links it as an ordinary module of a profile that is otherwise the same. */
async function link(
  specifier: string,
  { name, modules, lazyModules, libraries }: Profile,
  { wasm, worker }: CompilerOptions,
): Promise<Needs> {
  const spec = { ...libraries!.spec, kinds: undefined };
  const profile = {
    name,
    modules: { ...modules, [specifier]: await lazyModules![specifier]!() },
    libraries: { ...libraries!, spec },
  };
  const source = `import ${JSON.stringify(specifier)};\nexport default function App() {}`;
  const { build } = await withCompiler({ profile, wasm, worker }, (compiler) =>
    compiler.compile({ source }, undefined, [], new AbortController().signal),
  );
  if (!build.result.linked) throw new Error(build.result.diagnostics[0]!.message);
  return build.result.linked;
}
