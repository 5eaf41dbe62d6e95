// `vivarium-oxc/profiles/html`.
import table from "libraries:html";
import { type Base, type BuiltInProfile, readPacked, withAdditions } from "../shared/additions.js";
import { assetReader } from "../shared/assets.js";
import type { CatalogModule } from "../shared/catalog.js";
import { expectProfileOptions, narrow, type ProfileKind, type ProfileOptions } from "../shared/options.js";
import { addPacked, assetsOf, createLibraries } from "./libraries.js";
import type { Manifest, Package } from "./manifest.js";
import { createPrompt } from "./prompt.js";

export { CATALOG_VERSION } from "../shared/catalog.js";
export type { Catalog, CatalogExport, CatalogModule, CatalogProp } from "../shared/catalog.js";
export type { BrandFont } from "../shared/brand.js";
export type { HostExport, HostModule } from "../shared/options.js";

export interface HtmlProfileOptions extends ProfileOptions {}

export interface HtmlProfile extends BuiltInProfile {}

const NAME = "html@0";
const KIND: ProfileKind = { title: "HTML", loader: "loadHtmlProfile", required: /^vivarium(\/|$)/ };

/** HTML pages, SVG, Mermaid and Markdown, with the libraries that pages take from CDNs. */
export async function loadHtmlProfile(options: HtmlProfileOptions = {}): Promise<HtmlProfile> {
  expectProfileOptions(options, KIND);
  const read = assetReader(KIND.title, table, options.assets);
  const [index, packed] = await Promise.all([read("index"), readPacked(options)]);
  const manifest = JSON.parse(index) as Manifest;
  // A page is about to boot a frame. If this fails, the boot reads it again and reports it.
  if (typeof document === "object") read("page").catch(() => {});

  const allowed = narrow(Object.keys(manifest.packages), options, KIND, [...packed.libraries.keys()]);
  const packages = Object.entries(manifest.packages).filter(([name]) => allowed.has(name));
  const left = packages.map(([, found]) => found);
  const base: Base = {
    name: NAME,
    language: "html",
    libraries: createLibraries(manifest, left, read),
    builtIn: Object.keys(manifest.assets),
    list: () => packages.map(describePackage),
    prompt: createPrompt,
    assetFiles: () => ["index", "page", ...assetsOf(manifest, left, packed.uses)].map(read.fileOf),
    addTo: (spec) => addPacked(spec, packed),
  };
  return withAdditions(base, options, packed);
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
