// The names by which the command and the service know the built-in profiles.
import type { ProfileOptions } from "../../profiles/shared/options.js";

export type BuiltIn = "react" | "html";

const NAMES = {
  react: ["react"],
  "react-tsx@0": ["react"],
  html: ["html"],
  "html@0": ["html"],
  all: ["react", "html"],
  none: [],
} as const satisfies Record<string, readonly BuiltIn[]>;

export type ProfileName = keyof typeof NAMES;

export const PROFILES = Object.keys(NAMES) as ProfileName[];

export const builtInsOf = (name: ProfileName): readonly BuiltIn[] => NAMES[name];

export const isPageFile = (name: string) => /\.(x?html?|svg|mmd|mermaid|md|markdown)$/i.test(name);

/** Where one configuration serves both profiles, its patterns are the React profile's. */
export function optionsFor(name: BuiltIn, all: readonly BuiltIn[], options: ProfileOptions): ProfileOptions {
  return name === "html" && all.includes("react") ? { ...options, include: undefined, exclude: undefined } : options;
}
