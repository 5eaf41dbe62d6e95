/** The profile's prebuilt assets, by name: the file, and a literal `import()` of it for bundlers to follow. */
declare module "libraries:assets" {
  const assets: Record<string, [file: string, load: () => Promise<{ default: string }>]>;
  export default assets;
}
