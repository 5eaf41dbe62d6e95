// What a screen's host and guest say to each other. Each method here is `vivarium/<name>` on the wire.
import type { Bundle, FaultKind, Theme } from "./guest.js";
import type { ElementDescriptor, SelectMethods } from "./select.js";

export type * from "./select.js";

export const RUNTIME_PREFIX = "vivarium/";
export const CAPABILITY_PREFIX = "cap:";
export const EVENT_PREFIX = "evt:";

/** The id of the frame's extras, as a bundle and as a module. */
export const EXTRAS = "vivarium/extras";

/** Starts a script of which most runs at once. Chromium then compiles all of it off the main thread, in one pass. */
export const EAGER = "//# allFunctionsCalledOnLoad\n";

/** The most that a descriptor holds. The guest cuts to these, and the host cuts again. */
export const TEXT_LIMIT = 500;
export const ATTRIBUTE_LIMIT = 200;
export const ATTRIBUTE_COUNT = 32;
export const NAME_LIMIT = 100;
export const MESSAGE_LIMIT = 2000;
export const FRAME_COUNT = 12;
export const SELECTION_COUNT = 100;

/** A guest holds further calls back while this many are unanswered. */
export const CALLS_IN_FLIGHT = 256;

export interface Described {
  name: string;
  description: string;
}

export interface Grants {
  capabilities: Described[];
  events: Described[];
}

export interface Setup extends Grants {
  context: unknown;
  theme: Theme;
  autoHeight: boolean;
  loopGuardMs: number;
  /** Starts every ref, so that one from another frame never resolves here. */
  refPrefix: string;
}

/** One child of a JSX element: the range of the sites in it, or else a hash of its text. */
export type Slot = [first: number, end: number] | string;

/** It goes ahead of its render, so that the frame loads it while the host matches sites. */
export interface Code {
  revision: number;
  bundles: Bundle[];
  modules: string[];
  provided: Record<string, string>;
}

export interface RenderRequest {
  revision: number;
  filenames: string[];
  texts: string[];
  mounts: boolean | null;
  groups: Slot[][];
  /** For each site, its index in the revision that is being replaced, or -1. */
  match: number[];
  /** `[site, old site]` where a match is too doubtful for an id, but good enough to keep state by. */
  guesses: [number, number][];
  /** The earlier names of renamed components. */
  renamed: Record<string, string>;
  fresh: boolean;
  /** A stream's revisions replace each other, and only its `end` replaces the screen from before. */
  stream?: "partial" | "end";
}

/** A place in the code of a linked module. */
export interface StackFrame {
  name: string;
  module: number;
  line: number;
  column: number;
}

export interface GuestFault {
  kind: FaultKind;
  name: string;
  message: string;
  count: number;
  /** What `frames`, `site` and `loops` refer to. */
  revision?: number;
  frames: StackFrame[];
  /** The JSX that was being rendered. */
  site?: number;
  /** What is to blame where no frame is: a top-level `file#Name`, or `#default` for the entry's default export. */
  declaration?: string;
  /** Whether `frames` lead to a call that set state during a render. */
  setsInRender?: boolean;
  /** The guards that ran while time ran out, the least busy first. */
  loops?: { module: number; mark: number }[];
  componentStack?: string;
}

export type ConsoleLevel = "log" | "info" | "warn" | "error" | "debug";

export interface ConsoleLine {
  level: ConsoleLevel;
  text: string;
}

/** What the host asks of the guest. */
export interface GuestMethods extends SelectMethods {
  setup(setup: Setup): void;
  provide(libraries: { bundles: Bundle[]; start: string[] }): Promise<void>;
  grants(grants: Grants): void;
  theme(theme: Theme): void;
  ping(): void;
  /** Waits `ms`. Resolves to the time until the next timer that is due within `withinMs`, or to null. */
  rest(wait: { ms: number; withinMs: number }): Promise<number | null>;
  stage(code: Code): void;
  /** Resolves to nothing once the revision is on the screen, or else to why it is not. */
  render(request: RenderRequest): Promise<GuestFault | undefined>;
  /** Gives up a revision, unless it is on the screen already. */
  cancel(revision: number): void;
  /** Drops what a stream has drawn, and brings back the screen from before it. */
  rewind(): void;
  unmount(): Promise<{ state?: unknown }>;
}

/** What the guest tells the host. */
export interface HostNotifications {
  fault: GuestFault;
  console: ConsoleLine;
  /** The whole selection after a person changed it, the latest pick last. */
  picked: ElementDescriptor[];
  height: number;
  /** This revision, or else the one on the screen, has asked for a reload. */
  restart: number | undefined;
}
