// What the commands and their pages agree on.
import type { ProfileOptions } from "../../../profiles/shared/options.js";
import type { Source } from "../../js/index.js";
import type { BuiltIn } from "../profiles.js";
import type { Problem } from "../terminal.js";

export const FRAME_PATH = "/frame";
export const INLINE_SOURCES = { images: true, media: true };

export interface Settings {
  profiles: readonly BuiltIn[];
  options: ProfileOptions;
  env: Record<string, string>;
  theme: "light" | "dark";
  /** The route at which a new sandbox starts. */
  path: string | undefined;
  /** Capabilities to grant, and what each answers. */
  mocks: Record<string, unknown>;
}

export interface Screen {
  source: Source;
  filename?: string;
  /** The source's files of bytes, each with its address on the command's server. */
  media: Record<string, string>;
  settings: Settings;
}

/** What `viv dev` sends on each save: the screen, or why the file could not be read. */
export type Update = { title: string } & (Screen | { failure: string });

/** What the page of `viv render` offers to the command, as `window.viv`. */
export interface RenderPage {
  /** Resolves to whether anything was rendered. */
  show(screen: Screen, options: { fullPage: boolean; timeoutMs: number }): Promise<boolean>;
  /** Resolves once the frame has dealt with what it was sent, such as a capability's answer. */
  caughtUp(): Promise<void>;
  problems(): Problem[];
  height(): number;
  outline(): Promise<string | undefined>;
}
