// `vivarium-oxc/profiles/react`.
import table from "libraries:react";
import { type Base, type BuiltInProfile, readPacked, withAdditions } from "../shared/additions.js";
import { assetReader } from "../shared/assets.js";
import { expectProfileOptions, narrow, type ProfileKind, type ProfileOptions } from "../shared/options.js";
import { listModules } from "./catalog.js";
import { assetsOf, createLibraries } from "./libraries.js";
import { type Manifest, PRIMITIVES } from "./manifest.js";
import { createPrompt } from "./prompt.js";

export { CATALOG_VERSION } from "../shared/catalog.js";
export type { Catalog, CatalogExport, CatalogModule, CatalogProp } from "../shared/catalog.js";
export type { BrandFont } from "../shared/brand.js";
export type { HostExport, HostModule } from "../shared/options.js";

export interface ReactProfileOptions extends ProfileOptions {}

export interface ReactProfile extends BuiltInProfile {}

const NAME = "react-tsx@0";
const KIND: ProfileKind = { title: "React", loader: "loadReactProfile", required: /^(vivarium|react|react-dom)(\/|$)/ };

/** React 19, Tailwind 3, the primitives and the libraries. One profile serves any number of sandboxes. */
export async function loadReactProfile(options: ReactProfileOptions = {}): Promise<ReactProfile> {
  expectProfileOptions(options, KIND);
  const read = assetReader(KIND.title, table, options.assets);
  // A frame asks for Tailwind's compiler when a source needs it, but it cannot look through what the host has added.
  const hasOwn = Object.keys(options.modules ?? {}).length || options.tailwind || options.css;
  const boot = ["react", "runtime", "tailwind", ...(hasOwn ? ["tailwind-compiler"] : [])];
  const [listing, packed] = await Promise.all([read("index"), readPacked(options)]);
  const [index, described] = listing.split("\n") as [string, string];
  // A page is about to boot a frame, and that goes first. If one of these fails, the boot reads it again and reports it.
  if (typeof document === "object") setTimeout(() => boot.forEach((name) => read(name).catch(() => {})));

  const manifest = JSON.parse(index) as Manifest;
  const builtIn = ["vivarium", PRIMITIVES, ...Object.keys(manifest.libraries), ...Object.keys(manifest.icons)];
  const allowed = narrow(builtIn, options, KIND, [...packed.libraries.keys()]);
  const loadable = new Set([...allowed, ...packed.uses]);
  const named = [...packed.libraries].filter(([, { isNamed }]) => isNamed);
  const base: Base = {
    name: NAME,
    language: "tsx",
    libraries: createLibraries(manifest, allowed, loadable, read, boot),
    builtIn,
    list: () => listModules(manifest, described, allowed),
    prompt: createPrompt,
    assetFiles: () => ["index", ...boot, "tailwind-compiler", ...assetsOf(manifest, loadable)].map(read.fileOf),
    addTo({ autoImports }) {
      // The host's own components come right after React, and any other name of its packages last.
      for (const [specifier, { uses }] of named)
        autoImports.splice(uses.some((name) => /^react(\/|$)/.test(name)) ? 1 : Infinity, 0, specifier);
    },
  };
  return withAdditions(base, options, packed);
}
