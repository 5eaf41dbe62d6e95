// What a screen's host and guest say to each other. Each method here is `vivarium/<name>` on the wire.
import type { Grants } from "./calls.js";
import type { EditMethods } from "./edit.js";
import type { ConsoleLine, GuestFault } from "./faults.js";
import type { Bundle, Theme } from "./guest.js";
import type { ElementDescriptor, InspectMethods } from "./inspect.js";
import type { LookMethods } from "./look.js";
import type { MoveMethods } from "./move.js";
import type { RenderMethods } from "./render.js";
import type { SelectMethods } from "./select.js";
import type { StreamMethods } from "./stream.js";

export type * from "./calls.js";
export type * from "./edit.js";
export type * from "./faults.js";
export type * from "./inspect.js";
export type * from "./render.js";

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

/** The most texts, and characters, that a page asks to have compiled at once. It waits for each answer. */
export const HANDLER_COUNT = 2000;
export const HANDLER_TEXT = 1_000_000;

/** The module that holds a host's brand. */
export const BRAND = "vivarium/brand";

export interface Setup extends Grants {
  context: unknown;
  env: Record<string, string>;
  theme: Theme;
  autoHeight: boolean;
  loopGuardMs: number;
  /** Starts every ref, so that one from another frame never resolves here. */
  refPrefix: string;
}

/** What the host asks of the guest. */
export interface GuestMethods
  extends RenderMethods, MoveMethods, StreamMethods, SelectMethods, EditMethods, InspectMethods, LookMethods {
  setup(setup: Setup): void;
  provide(libraries: { bundles: Bundle[]; start: string[] }): Promise<void>;
  grants(grants: Grants): void;
  theme(theme: Theme): void;
  navigate(path: string): Promise<void>;
  ping(): void;
}

/** What the guest asks of the host. The last two are for what a page's scripts make as they run. */
export interface HostQuestions {
  /** The bundles of a library that the frame does not have yet. */
  library(specifier: string): Bundle[];
  /** Each text with loop guards, or null if it does not parse. */
  handlers(texts: string[]): (string | null)[];
  /** The library that stands for an address. It is empty if the page can do without, and null if there is none. */
  address(wanted: { address: string; as: "script" | "style" }): string | null;
}

/** What the guest tells the host. */
export interface HostNotifications {
  fault: GuestFault;
  console: ConsoleLine;
  /** The whole selection after a person changed it or an element of it went, the latest pick last. */
  picked: ElementDescriptor[];
  height: number;
  /** The path that the screen has moved to. */
  navigated: string;
  /** The id of a call whose code an edit has changed. */
  abandon: number;
  /** This revision, or else the one on the screen, has asked for a reload. */
  restart: number | undefined;
}
