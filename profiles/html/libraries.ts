// The prebuilt libraries, as the host and the transform see them.
import type { ProfileLibraries } from "../../bridge/host/profile.js";
import type { Bundle } from "../../bridge/protocol/guest.js";
import type { ReadAsset } from "../shared/assets.js";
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
