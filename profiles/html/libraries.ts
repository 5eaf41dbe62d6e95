// The prebuilt libraries, as the host and the transform see them.
import type { ProfileLibraries } from "../../bridge/host/profile.js";
import type { Bundle } from "../../bridge/protocol/guest.js";
import type { Address } from "../../wasm/js/index.js";
import type { ReadAsset } from "../shared/assets.js";
import { type Packed, scriptOf } from "../shared/packed.js";
import type { Manifest, Package } from "./manifest.js";

/** It draws a Mermaid source. A host that leaves out `mermaid` takes only the address away. */
const DIAGRAMS = "vivarium/mermaid";

/** `packages` are those that a page may load. */
export function createLibraries({ assets }: Manifest, packages: Package[], read: ReadAsset): ProfileLibraries {
  const bundle = async (id: string): Promise<Bundle> => ({ id, code: await read(id) });
  const libraries: ProfileLibraries["spec"]["libraries"] = { [DIAGRAMS]: {} };
  for (const { addresses, exports } of packages) {
    // A page may be written for another version, and a name that ours lacks is no reason to show nothing.
    for (const { library } of addresses)
      if (library) libraries[library] = { exports: exports[library]?.split(" "), open: true };
  }
  const addresses = packages.flatMap((each) => each.addresses);
  return {
    spec: { libraries, autoImports: [], kinds: ["html", "svg", "mermaid", "markdown"], addresses },
    boot: async () => ({ bundles: [await bundle("page")], start: ["vivarium/html"] }),
    load(imports) {
      const names = imports.flatMap(({ specifier }) => (Object.hasOwn(assets, specifier) ? assets[specifier]! : []));
      return Promise.all(Array.from(new Set(names), bundle));
    },
  };
}

/** Every asset that a page can lead to. Diagrams need no address, and each kind of them loads late. */
export function assetsOf({ assets }: Manifest, packages: Package[], others: string[]): string[] {
  const ids = [DIAGRAMS, ...others, ...packages.flatMap(({ addresses }) => addresses.map(({ library }) => library))];
  return Object.entries(assets).flatMap(([id, names]) => (ids.includes(id) || id.includes("#") ? names : []));
}

/** Leads a packed package's addresses on the CDNs to it, ahead of our own copies. */
export function addPacked({ libraries, addresses }: ProfileLibraries["spec"], packed: Packed): void {
  const specifiers = [...packed.libraries.keys()];
  const split = (specifier: string) =>
    /^((?:@[^/]+\/)?[^/]+)\/?(.*)/.exec(specifier.toLowerCase())!.slice(1) as [string, string];
  const rows = specifiers.flatMap((library): Address[] => {
    const [name, path] = split(library);
    const file = path.split("/").at(-1)!.replace(".min.", ".");
    if (path.endsWith(".css")) return [{ as: "style", packages: [name], files: [file, `*/${file}`], library }];
    if (path) return [];
    const script: Address[] = packed.has(scriptOf(library))
      ? [{ as: "script", packages: [name], library: scriptOf(library) }]
      : [];
    return [{ as: "module", packages: [name], files: ["", "dist/*", "build/*"], library }, ...script];
  });
  for (const { library } of rows) libraries[library] ??= {};
  addresses!.unshift(...rows);
}
