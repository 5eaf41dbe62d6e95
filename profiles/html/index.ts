// `vivarium-oxc/profiles/html`.
import table from "libraries:html";
import type { Profile, ProfileLibraries } from "../../bridge/host/profile.js";
import type { WasmSource } from "../../wasm/js/load.js";
import { locateWasm } from "../../wasm/js/locate.js";
import { meet } from "../../wasm/js/meeting.js";
import { assetReader, folderUrl } from "../shared/assets.js";
import { type Catalog, type CatalogModule, catalogOf } from "../shared/catalog.js";
import { expectProfileOptions, narrow, type ProfileKind, type ProfileOptions, sourcesOf } from "../shared/options.js";
import type { Grants } from "../shared/prompt.js";
import { createLibraries } from "./libraries.js";
import type { Manifest, Package } from "./manifest.js";
import { createPrompt } from "./prompt.js";

export { CATALOG_VERSION } from "../shared/catalog.js";
export type { Catalog, CatalogExport, CatalogModule, CatalogProp } from "../shared/catalog.js";
export type { HostExport, HostModule } from "../shared/options.js";

export interface HtmlProfileOptions extends ProfileOptions {
  /** Where `viv-html.wasm` is, or that wasm itself. By default it is among the assets. */
  wasm?: WasmSource;
}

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
  expectProfileOptions(options, KIND, { wasm: "" });
  const wasm = options.wasm ?? wasmAmong(options.assets);
  const read = assetReader(KIND.title, table, options.assets);
  const [index] = await Promise.all([read("index"), meet({ wasm })]);
  const manifest = JSON.parse(index) as Manifest;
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
    wasm,
    catalog,
    prompt: (registry) => createPrompt(catalog(), registry),
  };
}

function wasmAmong(assets: ProfileOptions["assets"]): string {
  if (assets !== undefined) return new URL("viv-html.wasm", folderUrl(assets)).href;
  // Bundlers look for this exact expression.
  return locateWasm(String(new URL("./html/viv-html.wasm", import.meta.url)), "profiles/html/viv-html.wasm");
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
