// The prebuilt libraries, as the host and the transform see them.
import type { ProfileLibraries } from "../../bridge/host/profile.js";
import type { Bundle } from "../../bridge/protocol/guest.js";
import type { ReadAsset } from "../shared/assets.js";
import { findIcon, type Icons, spellings } from "./icons/names.js";
import { aliasesOf, type IconSet, type Manifest, PRIMITIVES } from "./manifest.js";

const COMPILER = "vivarium/tailwind/compiler";
// The last three are here for their hooks, whose names other libraries have too.
const REPAIRED_FROM =
  /^(react|vivarium|@\/.+\/.+|lucide-react|recharts|framer-motion|react-dom|react-hook-form|zustand)$/;

/** `allowed` are the specifiers that a source may import, `loadable` also those that a packed library does, and `boot`
 * the assets that a frame starts with. */
export function createLibraries(
  manifest: Manifest,
  allowed: Set<string>,
  loadable: Set<string>,
  read: ReadAsset,
  boot: string[],
): ProfileLibraries {
  const bundle = async (id: string): Promise<Bundle> => ({ id, code: await read(id) });

  function bundlesFor(specifier: string, names: string[]): (string | Promise<Bundle>)[] {
    if (specifier === COMPILER) return ["tailwind-compiler"];
    if (!loadable.has(specifier)) return [];
    if (specifier === PRIMITIVES) {
      const gathered = gatheredPrimitives(manifest, allowed);
      const homes = names.includes("*") ? [...gathered.values()] : names.flatMap((name) => gathered.get(name) ?? []);
      return [...homes.flatMap((home) => bundlesFor(home, [])), Promise.resolve(gather(gathered))];
    }
    const set = manifest.icons[specifier];
    if (!set) return manifest.libraries[specifier]?.assets ?? [];
    const owner = `vivarium/${/[a-z]+/.exec(specifier)![0]}`;
    const module = provide(specifier, `require("${owner}").sets[${JSON.stringify(specifier)}]`);
    const whole = names.includes("*") || names.includes("icons");
    const icons = whole
      ? [read(`${set.asset}-all`).then((text) => provide(`${specifier}#*`, `JSON.parse(${JSON.stringify(text)})`))]
      : names.flatMap((name) => {
          const at = shardOf(set, name);
          const pick = (text: string) => JSON.stringify({ [name]: findIcon(JSON.parse(text) as Icons, name) });
          return at < 0 ? [] : [read(`${set.asset}-${at}`).then((text) => provide(`${specifier}#${name}`, pick(text)))];
        });
    return ["icons", Promise.resolve(module), ...icons];
  }

  // Every edit asks again for what it imports.
  const known = new Map<string, Promise<Bundle[]>>();
  function loadOne(specifier: string, names: string[]): Promise<Bundle[]> {
    const key = specifier in manifest.icons || specifier === PRIMITIVES ? `${specifier} ${names}` : specifier;
    if (!known.has(key)) {
      if (known.size > 500) known.clear();
      const loading = Promise.all(
        bundlesFor(specifier, names).map((item) => (typeof item === "string" ? bundle(item) : item)),
      );
      known.set(key, loading);
      loading.catch(() => known.delete(key));
    }
    return known.get(key)!;
  }

  return {
    get spec() {
      return describe(manifest, allowed);
    },
    boot: async () => ({
      bundles: await Promise.all(boot.map(bundle)),
      start: ["vivarium/react", "vivarium/tailwind"],
    }),
    async load(imports) {
      const bundles = await Promise.all(imports.map(({ specifier, names }) => loadOne(specifier, names)));
      return [...new Map(bundles.flat().map((item) => [item.id, item])).values()];
    },
  };
}

/** Every asset that these specifiers can lead to. */
export function assetsOf({ libraries, icons }: Manifest, specifiers: Set<string>): string[] {
  return [...specifiers].flatMap((specifier) => {
    const set = icons[specifier];
    if (!set) return libraries[specifier]?.assets ?? [];
    return ["icons", `${set.asset}-all`, ...(set.shards ?? set.starts!).map((_, at) => `${set.asset}-${at}`)];
  });
}

/** The shard that would hold an icon, or -1. */
function shardOf({ shards, starts }: IconSet, name: string): number {
  if (!shards) return starts!.findLastIndex((first) => first <= name);
  const words = [...new Set(spellings(name))].map((spelling) => ` ${spelling} `);
  return shards.findIndex((list) => words.some((word) => ` ${list} `.includes(word)));
}

function describe(manifest: Manifest, allowed: Set<string>): ProfileLibraries["spec"] {
  const libraries: ProfileLibraries["spec"]["libraries"] = {};
  const gathered = gatheredPrimitives(manifest, allowed);
  for (const specifier of allowed) {
    const exports = specifier === PRIMITIVES ? [...gathered.keys()] : exportsOf(manifest, specifier);
    libraries[specifier] = { exports, open: specifier in manifest.icons, aliases: aliasesOf(specifier) };
  }
  // Where two export a name, the primitive is meant before the icon, and the icon before the chart.
  const rank = (specifier: string) =>
    specifier === "react" ? 0 : specifier === "lucide-react" ? 2 : /^[@v]/.test(specifier) ? 1 : 3;
  const autoImports = [...allowed]
    .filter((name) => REPAIRED_FROM.test(name) && name !== PRIMITIVES)
    .sort((a, b) => rank(a) - rank(b));
  return { libraries, autoImports };
}

/** The names that a built-in module exports. A module of fonts has every name, and one icon set too many, so no list. */
export function exportsOf({ libraries, icons }: Manifest, specifier: string): string[] | undefined {
  if (specifier === "vivarium") return ["useApi"];
  if (specifier === "next/font/google" || icons[specifier]?.starts) return undefined;
  const names = (icons[specifier]?.shards?.join(" ") ?? libraries[specifier]!.exports).split(" ");
  if (specifier !== "lucide-react") return names;
  return [...names.flatMap((name) => [name, `${name}Icon`, `Lucide${name}`]), "Icon", "createLucideIcon", "icons"];
}

/** What `@/components/ui` exports: every primitive, each with its own module. */
function gatheredPrimitives(manifest: Manifest, allowed: Set<string>): Map<string, string> {
  const specifiers = [...allowed].filter((name) => name.startsWith(`${PRIMITIVES}/`) || name.startsWith("@/hooks/"));
  // Sonner's `toast` and `Toaster` give way to those that go with `useToast`.
  specifiers.sort((a, b) => Number(b.endsWith("sonner")) - Number(a.endsWith("sonner")));
  return new Map(specifiers.flatMap((specifier) => exportsOf(manifest, specifier)!.map((name) => [name, specifier])));
}

const gather = (homes: Map<string, string>) =>
  provide(PRIMITIVES, `{${Array.from(homes, ([name, home]) => `get ${name}(){return require("${home}").${name}}`)}}`);

const provide = (id: string, value: string): Bundle => ({
  id: `module:${id}`,
  code: `__vivarium.provide(${JSON.stringify(id)},(require,module)=>{module.exports=${value}});`,
});
