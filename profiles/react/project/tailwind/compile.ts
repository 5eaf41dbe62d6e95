// What both versions of Tailwind do for a project.
import tokens from "../../tailwind/tokens.json";

/** Gives the whole sheet. `classes` only ever grows. */
export type Build = (classes: string[]) => string | Promise<string>;

export interface Circumstances {
  /** Whether the page loads Tailwind from a CDN, and so has no directives. */
  isCdn: boolean;
  classes: string[];
  /** The host's theme, which the project's own extends. */
  brand: object | undefined;
  warn(message: string): void;
}

/** Rejects if the CSS or the configuration has a mistake. */
export type Compile = (css: string, config: object | undefined, circumstances: Circumstances) => Promise<Build>;

/** The colours that the profile's primitives are written with. A project may import those, and define none of them. */
export const TOKENS = Object.keys(tokens);
