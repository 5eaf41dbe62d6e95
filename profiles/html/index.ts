// `vivarium-oxc/profiles/html`.
import table from "libraries:html";
import type { Profile, ProfileLibraries } from "../../bridge/host/profile.js";
import { assetReader } from "../shared/assets.js";
import { type Catalog, type CatalogModule, catalogOf } from "../shared/catalog.js";
import { expectProfileOptions, narrow, type ProfileKind, type ProfileOptions, sourcesOf } from "../shared/options.js";
import type { Grants } from "../shared/prompt.js";
import { createLibraries } from "./libraries.js";
import type { Manifest, Package } from "./manifest.js";
import { createPrompt } from "./prompt.js";

export { CATALOG_VERSION } from "../shared/catalog.js";
export type { Catalog, CatalogExport, CatalogModule, CatalogProp } from "../shared/catalog.js";
export type { HostExport, HostModule } from "../shared/options.js";

export interface HtmlProfileOptions extends ProfileOptions {}

export interface HtmlProfile extends Profile {
  libraries: ProfileLibraries;
  /** Every library that a page may load, with the tags that load it, as plain JSON. */
  catalog(): Catalog;
  /** Text for a model's system prompt: what exists, and what `registry` grants now. */
  prompt(registry?: Grants): string;
}

const NAME = "html@0";
const KIND: ProfileKind = { title: "HTML", loader: "loadHtmlProfile", required: /^vivarium(\/|$)/ };

/** HTML pages, SVG, Mermaid and Markdown, with the libraries that pages take from CDNs. */
export async function loadHtmlProfile(options: HtmlProfileOptions = {}): Promise<HtmlProfile> {
  expectProfileOptions(options, KIND);
  const read = assetReader(KIND.title, table, options.assets);
  const manifest = JSON.parse(await read("index")) as Manifest;
  // A page is about to boot a frame. If this fails, the boot reads it again and reports it.
  if (typeof document === "object") read("page").catch(() => {});

  const allowed = narrow(Object.keys(manifest.packages), options, KIND);
  const packages = Object.entries(manifest.packages).filter(([name]) => allowed.has(name));
  const modules = structuredClone(options.modules ?? {});
  const catalog = () => catalogOf(NAME, packages.map(describePackage), modules);
  return {
    name: NAME,
    language: "html",
    modules: sourcesOf(modules),
    libraries: createLibraries(
      manifest,
      packages.map(([, found]) => found),
      read,
    ),
    catalog,
    prompt: (registry) => createPrompt(catalog(), registry),
  };
}

function describePackage([specifier, { version, description, tags, exports }]: [string, Package]): CatalogModule {
  const names = exports[specifier]?.split(" ").sort() ?? [];
  return {
    specifier,
    kind: "library",
    version,
    description,
    aliases: [],
    exports: names.map((name) => ({ name })),
    tags: [...tags],
  };
}
