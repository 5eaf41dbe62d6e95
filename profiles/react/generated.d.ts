/** The profile's prebuilt assets. */
declare module "libraries:react" {
  const assets: import("../shared/assets.js").AssetTable;
  export default assets;
}

/** It has no types of its own, and we only pass its names on. */
declare module "three";
