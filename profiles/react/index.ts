// `vivarium-oxc/profiles/react`.
import table from "libraries:react";
import type { Profile, ProfileLibraries } from "../../bridge/host/profile.js";
import { assetReader } from "../shared/assets.js";
import { type Catalog, catalogOf } from "../shared/catalog.js";
import { expectProfileOptions, narrow, type ProfileKind, type ProfileOptions, sourcesOf } from "../shared/options.js";
import type { Grants } from "../shared/prompt.js";
import { listModules } from "./catalog.js";
import { createLibraries } from "./libraries.js";
import { type Manifest, PRIMITIVES } from "./manifest.js";
import { createPrompt } from "./prompt.js";

export { CATALOG_VERSION } from "../shared/catalog.js";
export type { Catalog, CatalogExport, CatalogModule, CatalogProp } from "../shared/catalog.js";
export type { HostExport, HostModule } from "../shared/options.js";

export interface ReactProfileOptions extends ProfileOptions {}

export interface ReactProfile extends Profile {
  libraries: ProfileLibraries;
  /** Every module that a source may import, with each primitive's props, as plain JSON. */
  catalog(): Catalog;
  /** Text for a model's system prompt: what exists, and what `registry` grants now. */
  prompt(registry?: Grants): string;
}

const NAME = "react-tsx@0";
const KIND: ProfileKind = { title: "React", loader: "loadReactProfile", required: /^(vivarium|react|react-dom)(\/|$)/ };

/** React 19, Tailwind 3, the primitives and the libraries. One profile serves any number of sandboxes. */
export async function loadReactProfile(options: ReactProfileOptions = {}): Promise<ReactProfile> {
  expectProfileOptions(options, KIND);
  const read = assetReader(KIND.title, table, options.assets);
  const listing = read("index");
  // A frame asks for Tailwind's compiler when a source needs it, but it cannot look through the host's modules.
  const boot = [
    "react",
    "runtime",
    "tailwind",
    ...(Object.keys(options.modules ?? {}).length ? ["tailwind-compiler"] : []),
  ];
  const [index, described] = (await listing).split("\n") as [string, string];
  // A page is about to boot a frame, and that goes first. If one of these fails, the boot reads it again and reports it.
  if (typeof document === "object") setTimeout(() => boot.forEach((name) => read(name).catch(() => {})));

  const manifest = JSON.parse(index) as Manifest;
  const builtIn = ["vivarium", PRIMITIVES, ...Object.keys(manifest.libraries), ...Object.keys(manifest.icons)];
  const allowed = narrow(builtIn, options, KIND);
  const modules = structuredClone(options.modules ?? {});
  const catalog = () => catalogOf(NAME, listModules(manifest, described, allowed), modules);
  return {
    name: NAME,
    language: "tsx",
    modules: sourcesOf(modules),
    libraries: createLibraries(manifest, allowed, read, boot),
    catalog,
    prompt: (registry) => createPrompt(catalog(), registry),
  };
}
