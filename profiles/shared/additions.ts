// All that a host adds to a built-in profile: modules, packed libraries and a brand.
import { expectShape } from "../../bridge/host/expect.js";
import type { Profile, ProfileLibraries } from "../../bridge/host/profile.js";
import { BRAND } from "../../bridge/protocol/messages.js";
import { brandBundle, describeBrand } from "./brand.js";
import { type Catalog, type CatalogModule, catalogOf } from "./catalog.js";
import { type HostModule, placesOf, type ProfileOptions } from "./options.js";
import { Packed } from "./packed.js";
import { EDITS, type Grants } from "./prompt.js";
import { declareApi } from "./types.js";

/** What both built-in profiles have. */
export interface BuiltInProfile extends Profile {
  libraries: ProfileLibraries;
  /** Every module that a source may use, as plain JSON. */
  catalog(): Catalog;
  /** Text for a model's system prompt: what exists, and what `registry` grants now. `edits` teaches a form that `applyReply` takes. */
  prompt(registry?: Grants, options?: { edits?: boolean }): string;
  /** A declaration file of `vivarium` and `api`, with what `registry` grants now, for an editor. */
  types(registry?: Grants): string;
  /** The assets that it may read, from its own folder in `dist/profiles/`. */
  assetFiles(): string[];
}

/** A profile before the host's additions. */
export interface Base {
  name: string;
  language: string;
  libraries: ProfileLibraries;
  /** Every built-in specifier, allowed or not. */
  builtIn: string[];
  list(): CatalogModule[];
  prompt(catalog: Catalog, grants: Grants | undefined): string;
  assetFiles(): string[];
  /** Says where packed libraries stand among the profile's own. */
  addTo(spec: ProfileLibraries["spec"]): void;
}

export const readPacked = (options: ProfileOptions) => Packed.read(placesOf(options));

export function withAdditions(base: Base, options: ProfileOptions, packed: Packed): BuiltInProfile {
  // The host may go on to change its object.
  const modules = Object.entries(options.modules ?? {}).map(([specifier, given]): [string, HostModule] => {
    const { source, ...about } = typeof given === "object" ? given : { source: given };
    return [specifier, { ...structuredClone(about), source }];
  });
  const sources = modules.map(([specifier, { source }]) => [specifier, source] as const);
  const lazy = sources.filter(([, source]) => typeof source === "function");
  const [brand, told] = [brandBundle(options), describeBrand(options)];
  const catalog = () => catalogOf(base.name, [...base.list(), ...packed.list()], Object.fromEntries(modules));

  let spec: ProfileLibraries["spec"] | undefined;
  const describe = () => {
    const own = base.libraries.spec;
    Object.assign(own.libraries, packed.describe());
    for (const [specifier, { source, exports = {} }] of modules)
      if (typeof source === "function") own.libraries[specifier] = { exports: Object.keys(exports), more: true };
    own.autoImports.splice(1, 0, ...lazy.map(([specifier]) => specifier));
    base.addTo(own);
    return own;
  };
  return {
    name: base.name,
    language: base.language,
    modules: Object.fromEntries(sources.filter(([, source]) => typeof source === "string")) as Profile["modules"],
    ...(lazy.length && { lazyModules: Object.fromEntries(lazy) as Profile["lazyModules"] }),
    libraries: {
      // It takes milliseconds to make, and the frame's launch and the wasm's download are not to wait for that.
      get spec() {
        return (spec ??= describe());
      },
      set spec(given) {
        spec = given;
      },
      async boot() {
        const [{ bundles, start }, own] = await Promise.all([base.libraries.boot(), brand?.()]);
        return own ? { bundles: [...bundles, own], start: [BRAND, ...start] } : { bundles, start };
      },
      load: packed.libraries.size ? packed.before(base.libraries.load, base.builtIn) : base.libraries.load,
    },
    catalog,
    prompt(registry, given = {}) {
      expectShape(given, "the options of prompt", { edits: "boolean" });
      const text = base.prompt(catalog(), registry);
      return (
        text.replace(/^## The host$/m, (title) => (told ? `${told}\n\n${title}` : title)) +
        (given.edits ? `\n${EDITS}` : "")
      );
    },
    types: declareApi,
    assetFiles: () => [...new Set(base.assetFiles())],
  };
}
