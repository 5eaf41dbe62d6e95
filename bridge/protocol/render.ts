// The messages that put a revision on the screen. Only the files that its base lacks cross the bridge.
import type { GuestFault } from "./faults.js";
import type { Bundle } from "./guest.js";

/** A file that the base revision does not have in this form. */
export interface NewFile {
  name: string;
  text: string;
  /** Its module in the linked form. Empty if nothing imports it. */
  code: string;
  /** Which of the words that the frame looks out for it names, such as `state` or `onkeydown`. */
  mentions: string[];
  /** For each of its sites, the base's site that it continues, numbered across the base's files, or -1. */
  match: number[];
}

export interface RenderRequest {
  revision: number;
  /** The revision that it replaces. A frame's first has none, and nor has a stream's first draft. */
  base?: number | undefined;
  /** The entry comes first. A name alone stands for the base's file of that name, with its code and its sites. */
  files: (NewFile | string)[];
  /** Set for a linked form of version 1, whose code counts across files. The entry then has every `match`. */
  countsAcross?: boolean;
  /** The libraries, and the profile's own modules, that the frame has not been sent yet. */
  bundles: Bundle[];
  provided: Record<string, string>;
  mounts: boolean | null;
  /** `[site, base's site]`, both across files, where a match is too doubtful for an id but will do to keep state by. */
  guesses: [number, number][];
  /** The earlier names of renamed components. */
  renamed: Record<string, string>;
  fresh: boolean;
  /** A stream's revisions replace each other, and only its `end` replaces the screen from before. */
  stream?: "partial" | "end" | undefined;
}

export interface RenderMethods {
  /**
   * Resolves to nothing once the revision is on the screen, or else to why it is not. After "no base" the frame has
   * taken in nothing of the request, and is to be sent it again with every file.
   */
  render(request: RenderRequest): Promise<GuestFault | "no base" | undefined>;
  /** Gives up a revision, unless it is on the screen already. */
  cancel(revision: number): void;
  unmount(): Promise<{ state?: unknown }>;
}
