// The messages that put a revision on the screen. Only the files that its base lacks cross the bridge.
import type { GuestFault } from "./faults.js";
import type { Bundle } from "./guest.js";
import type { Project } from "./project.js";
import type { DroppedState } from "./renderer.js";

/** A piece of a module that an edit either changes or leaves alone. `Part` in transform/src/output.rs has each field. */
export interface Part {
  hash: string;
  range: [number, number];
  mark: number;
  draws: boolean;
  setsPage: boolean;
  names?: string[];
  effects?: string;
  sites?: [number, number];
}

/** A file that the base revision does not have in this form. */
export interface NewFile {
  name: string;
  text: string;
  /** Its module in the linked form. Empty if nothing imports it. */
  code: string;
  /** Which of the words that the frame looks out for it names, such as `state` or `onkeydown`. */
  mentions: string[];
  /** Its top-level statements, and then some of its functions. A prefix has none, and nor has a result of version 1. */
  parts: Part[];
  /** The hashes that its code names by their position. */
  hashes: string[];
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
  project?: Project | undefined;
  /** The changes to the files that the frame holds as they are. A string is a `data:` URL, and null removes one. */
  assets?: [name: string, content: Blob | string | null][];
  /** The route to open. */
  path?: string | undefined;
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
  /** For a page that starts in a new frame: whether there is a screen to fall back on, and if this is an edit of that. */
  replaces?: "edit" | "other" | undefined;
  /** For a page: whether its frame takes up room in the host's page. */
  hasRoom?: boolean | undefined;
  /** Set if its base has crashed, and this is the source from before. `wasLoading` is what `Shown` said of that. */
  rollsBack?: { wasLoading: boolean } | undefined;
}

/** The answer for a revision that has reached the screen. */
export interface Shown {
  shown: true;
  /** Whether the screen that it replaced was still waiting for its first data. */
  wasLoading: boolean;
  /** What it threw on that screen's state, if it has had to start without it. */
  misfit?: GuestFault | undefined;
  dropped: DroppedState[];
  /** Whether the code that it shares with its base goes on, and with that its calls. */
  continues: boolean;
  /** What a project's `main` threw, if its component is shown instead. */
  fellBack?: GuestFault | undefined;
  /** Where the screen is. */
  path: string;
}

export interface RenderMethods {
  /**
   * Resolves once the revision is on the screen, or else to why it is not. After "no base" the frame has taken in
   * nothing of the request, and is to be sent it again with every file.
   */
  render(request: RenderRequest): Promise<Shown | GuestFault | "no base">;
  /** Gives up a revision, unless it is on the screen already. */
  cancel(revision: number): void;
  unmount(): Promise<{ state?: unknown }>;
}
