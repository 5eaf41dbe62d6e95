// What the build made, as the asset `index` lists it.
import type { Address } from "../../wasm/js/index.js";

export interface Manifest {
  /** The libraries that a host can list and narrow, by the name of their npm package. */
  packages: Record<string, Package>;
  /** Every module that a frame can ask for, with its assets. */
  assets: Record<string, string[]>;
}

export interface Package {
  version: string;
  description: string;
  /** One way to load it, for a prompt. */
  tags: string[];
  /** What `import` gives, with spaces between the names, where the build can tell. */
  exports: Record<string, string>;
  addresses: Address[];
}
