// The React profile's modules, as the catalogue lists them.
import type { CatalogModule } from "../shared/catalog.js";
import { exportsOf } from "./libraries.js";
import { aliasesOf, isForProjects, type Manifest, PRIMITIVES } from "./manifest.js";

/** `described` is the JSON of what the build read from the primitives' code. */
export function listModules(manifest: Manifest, described: string, allowed: Set<string>): CatalogModule[] {
  const primitives = JSON.parse(described) as Record<string, Pick<CatalogModule, "description" | "exports">>;
  return Array.from(allowed)
    .filter((specifier) => !isForProjects(specifier))
    .map((specifier): CatalogModule => {
      const aliases = aliasesOf(specifier);
      if (specifier in primitives) return { specifier, kind: "primitive", aliases, ...primitives[specifier]! };
      if (specifier === PRIMITIVES) {
        return { specifier, kind: "primitive", aliases, description: "Every primitive, from one path.", exports: [] };
      }
      const icons = manifest.icons[specifier];
      const { version } = icons ?? manifest.libraries[specifier] ?? {};
      const kind = icons ? "icons" : specifier === "vivarium" ? "runtime" : version ? "library" : "stand-in";
      const names = icons?.shards?.join(" ").split(" ") ?? exportsOf(manifest, specifier) ?? [];
      return { specifier, kind, ...(version && { version }), aliases, exports: names.sort().map((name) => ({ name })) };
    });
}
