// `vivarium-oxc/profiles/react`.
import { expectShape } from "../../bridge/host/expect.js";
import type { Profile } from "../../bridge/host/profile.js";
import { assetReader } from "./assets.js";

export interface ReactProfileOptions {
  /** The URL of a copy of `dist/profiles/react/`. By default the assets are imported from beside this module. */
  assets?: string | URL;
}

export async function loadReactProfile(options: ReactProfileOptions = {}): Promise<Profile> {
  expectShape(options, "the options of loadReactProfile", { assets: "" });
  const read = assetReader(options.assets);
  const { libraries } = JSON.parse(await read("index"));
  return {
    name: "react-tsx@0",
    language: "tsx",
    libraries: {
      spec: { libraries, autoImports: ["react", "vivarium"] },
      boot: async () => ({
        bundles: await Promise.all(["react", "runtime", "tailwind", "tailwind-compiler"].map(async (id) => ({ id, code: await read(id) }))),
        start: ["vivarium/react", "vivarium/tailwind"],
      }),
      load: async () => [],
    },
  };
}
