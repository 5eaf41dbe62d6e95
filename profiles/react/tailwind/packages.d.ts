// The parts of Tailwind 3 that the frame drives. They have no declarations, and the version is pinned.

declare module "tailwindcss/src/lib/setupContextUtils.js" {
  import type { Node } from "postcss";

  type Offset = import("./rule.js").Offset;
  export type Generated = [Offset, Node];
  export type PluginApi = Record<string, (...args: unknown[]) => unknown>;
  export type Plugin = (api: PluginApi) => void;
  export interface Context {
    candidateRuleMap: Map<string, [{ sort: Offset }, unknown][]>;
    offsets: { offsets: Record<string, bigint>; compare(a: Offset, b: Offset): bigint | number };
  }
  export function createContext(config: object): Context;
}

declare module "tailwindcss/src/lib/generateRules.js" {
  import type { Context, Generated } from "tailwindcss/src/lib/setupContextUtils.js";
  export function generateRules(candidates: Iterable<string>, context: Context): Generated[];
}

declare module "tailwindcss/src/corePlugins.js" {
  import type { Plugin } from "tailwindcss/src/lib/setupContextUtils.js";
  export const corePlugins: Record<string, Plugin>;
}

/** The passes over a style sheet. */
declare module "tailwindcss/src/lib/*" {
  import type { Root } from "postcss";
  import type { Context } from "tailwindcss/src/lib/setupContextUtils.js";
  export default function pass(context: Context): (root: Root) => void;
}

/** What Tailwind printed at build time. */
declare module "libraries:tailwind-printed" {
  /** `@tailwind base`. */
  export const base: string;
  /** The JSON of a `Table`. */
  export const table: string;
}

declare module "libraries:tailwind-plan" {
  const plan: {
    /** Each scale as JSON. With a `base`, it holds what the scale has besides that one. */
    theme: Record<string, [json: string, base?: string]>;
    /** In cascade order: a plugin's name and then the utilities that it makes, with spaces between. */
    plugins: string[];
    /** Typography's, which must be known before that plugin runs. */
    variants: [name: string, selector: string][];
  };
  export default plan;
}
