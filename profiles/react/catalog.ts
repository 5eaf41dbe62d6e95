// Everything that a source may import, as JSON.
import { exportsOf } from "./libraries.js";
import { aliasesOf, type Manifest, PRIMITIVES } from "./manifest.js";
import type { HostModule, ReactProfileOptions } from "./options.js";

/** It changes when a field is removed or changes its meaning. */
export const CATALOG_VERSION = 1;

export interface Catalog {
  catalogVersion: typeof CATALOG_VERSION;
  /** The profile's name. */
  profile: string;
  /** Sorted by specifier. */
  modules: CatalogModule[];
}

export interface CatalogModule {
  specifier: string;
  /** A `stand-in` has the names of a package that cannot run here. A `host` module is one of the `modules` option. */
  kind: "runtime" | "primitive" | "library" | "icons" | "stand-in" | "host";
  /** Of the npm package that it is built from. */
  version?: string;
  description?: string;
  /** Other specifiers that mean this module. */
  aliases: string[];
  exports: CatalogExport[];
}

/** The exports of a library have only a name. */
export interface CatalogExport {
  name: string;
  kind?: "component" | "hook" | "function";
  description?: string;
  /** Whether it also takes the attributes and handlers of the HTML element that it draws. */
  html?: boolean;
  props?: CatalogProp[];
}

export interface CatalogProp {
  name: string;
  /** In TypeScript. */
  type: string;
  required: boolean;
  description?: string;
}

/** `described` is the JSON of what the build read from the primitives' code. */
export function createCatalog(
  profile: string,
  manifest: Manifest,
  described: string,
  allowed: Set<string>,
  { modules = {} }: ReactProfileOptions,
): Catalog {
  const primitives = JSON.parse(described) as Record<string, Pick<CatalogModule, "description" | "exports">>;
  const builtIn = Array.from(allowed, (specifier): CatalogModule => {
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
  const added = Object.entries(modules).map(([specifier, module]) => describeHostModule(specifier, module));
  const all = [...builtIn, ...added].sort((a, b) => (a.specifier < b.specifier ? -1 : 1));
  return { catalogVersion: CATALOG_VERSION, profile, modules: all };
}

function describeHostModule(specifier: string, module: string | HostModule): CatalogModule {
  const { description, exports = {} } = typeof module === "string" ? ({} as HostModule) : module;
  const listed = Object.entries(exports).map(([name, { description, props }]): CatalogExport => {
    const kind = props || /^[A-Z].*[a-z]/.test(name) ? "component" : /^use[A-Z]/.test(name) ? "hook" : undefined;
    const taken = Object.entries(props ?? {}).map(([name, prop]) => {
      const { type, required = false, description } = typeof prop === "string" ? { type: prop } : prop;
      return { name, type, required, ...(description && { description }) };
    });
    return { name, ...(kind && { kind }), ...(description && { description }), ...(props && { props: taken }) };
  });
  return { specifier, kind: "host", ...(description && { description }), aliases: [], exports: listed };
}
