/** The profile's prebuilt assets. */
declare module "libraries:html" {
  const assets: import("../shared/assets.js").AssetTable;
  export default assets;
}
