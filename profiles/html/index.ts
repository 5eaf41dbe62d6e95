// `vivarium-oxc/profiles/html`.
import table from "libraries:html";
import type { Profile, ProfileLibraries } from "../../bridge/host/profile.js";
import { assetReader } from "../shared/assets.js";
import { type Catalog, catalogOf } from "../shared/catalog.js";
import { expectProfileOptions, type ProfileKind, type ProfileOptions, sourcesOf } from "../shared/options.js";
import type { Grants } from "../shared/prompt.js";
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
  const modules = structuredClone(options.modules ?? {});
  const catalog = () => catalogOf(NAME, [], modules);
  return {
    name: NAME,
    language: "html",
    modules: sourcesOf(modules),
    libraries: {
      spec: { libraries: {}, autoImports: [] },
      boot: async () => ({ bundles: [{ id: "page", code: await read("page") }], start: ["vivarium/html"] }),
      load: async () => [],
    },
    catalog,
    prompt: (registry) => createPrompt(catalog(), registry),
  };
}
