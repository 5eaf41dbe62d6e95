/** The profile's prebuilt assets: for each file, `<name>-<hash>.js`, a literal `import()` that bundlers follow. */
declare module "libraries:assets" {
  const assets: Record<string, () => Promise<{ default: string }>>;
  export default assets;
}
