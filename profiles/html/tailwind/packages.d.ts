// The parts of Tailwind 3 that a page's copy drives. They have no declarations, and the version is pinned.

declare module "tailwindcss/src/processTailwindFeatures.js" {
  import type { Root } from "postcss";

  export interface Context {
    candidates?: Set<string>;
  }
  type Setup = (tools: { createContext(config: object): Context }) => () => Context;
  export default function process(setup: Setup): (root: Root, result: object) => Promise<void>;
}

declare module "tailwindcss/src/public/resolve-config.js" {
  export default function resolveConfig(config: object): object;
}

declare module "tailwindcss/src/public/colors.js" {
  const colors: Record<string, object | string>;
  export default colors;
}

declare module "tailwindcss/src/public/*" {
  const value: object;
  export default value;
}

declare module "@tailwindcss/aspect-ratio";
