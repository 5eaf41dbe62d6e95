/** The profile's prebuilt assets: for each file, `<name>-<hash>.js`, a literal `import()` that bundlers follow. */
declare module "libraries:assets" {
  const assets: Record<string, () => Promise<{ default: string }>>;
  export default assets;
}

/** It has no types of its own, and we only pass its names on. */
declare module "three";
