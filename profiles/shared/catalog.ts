// Everything that a source may import, as JSON.
import type { HostModule, ModuleOption } from "./options.js";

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
  /** A `stand-in` has the names of a package that cannot run here. A `host` module is one of `modules` or `packages`. */
  kind: "runtime" | "primitive" | "library" | "icons" | "stand-in" | "host";
  /** Of the npm package that it is built from. */
  version?: string;
  description?: string;
  /** Other specifiers that mean this module. */
  aliases: string[];
  exports: CatalogExport[];
  /** In the HTML profile, the tags that load it. Other CDNs and versions lead to the same copy. */
  tags?: string[];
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

/** `modules` are the host's own. */
export function catalogOf(profile: string, builtIn: CatalogModule[], modules: Record<string, ModuleOption>): Catalog {
  const added = Object.entries(modules).map(([specifier, module]) => describeHostModule(specifier, module));
  // Of two with one specifier, the later counts.
  const all = [...new Map([...builtIn, ...added].map((module) => [module.specifier, module])).values()].sort((a, b) =>
    a.specifier < b.specifier ? -1 : 1,
  );
  return { catalogVersion: CATALOG_VERSION, profile, modules: all };
}

function describeHostModule(specifier: string, module: ModuleOption): CatalogModule {
  const { description, exports = {} } = typeof module !== "object" ? ({} as HostModule) : module;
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
