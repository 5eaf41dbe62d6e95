import type { ProfileSpec } from "../../wasm/js/index.js";
import type { Bundle } from "../protocol/guest.js";

/** What generated code is written in, and what it may import. A profile is data. */
export interface Profile {
  name: string;
  /** `js` by default. It is reported in edit contexts, and names a lone source: `App.tsx`. */
  language?: string;
  /** ES modules that a source may import, by specifier. */
  modules?: Record<string, string>;
  /** More of those, each loaded when a source first imports it. The built-in profiles set this, and list them as libraries. */
  lazyModules?: Record<string, () => string | Promise<string>>;
  /** Turns a source into JavaScript, before Vivarium's own transform. */
  transform?(code: string): string;
  /** Prebuilt libraries. `loadReactProfile` and `loadHtmlProfile` set this. */
  libraries?: ProfileLibraries;
}

export interface ProfileLibraries {
  /** The `ProfileSpec` fields that describe the libraries to the transform. */
  spec: {
    libraries: Record<string, { exports?: string[]; open?: boolean; more?: boolean; aliases?: string[] }>;
    autoImports: string[];
  } & Pick<ProfileSpec, "kinds" | "addresses">;
  /** What every frame needs, sent while it boots. Each module named in `start` is then required. */
  boot(): Promise<{ bundles: Bundle[]; start: string[] }>;
  /** The bundles behind these imports, with all that they require. `names` has `*` for a whole module. */
  load(imports: { specifier: string; names: string[] }[]): Promise<Bundle[]>;
}
