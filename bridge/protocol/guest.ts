// What a profile's guest code is written against: the bundle format and the frame's hooks.
import type { FaultKind } from "./faults.js";
import type { PageRenderer } from "./page-renderer.js";
import type { Program } from "./project.js";
import type { Renderer } from "./renderer.js";

export type { FaultKind };

/** A classic script that the host sends to the frame. Running it only calls `__vivarium.provide`. */
export interface Bundle {
  /** A frame is sent each id once. */
  id: string;
  code: string;
}

/** A library module in CommonJS form. It runs on its first `require`, or when a source imports it. */
export type LibraryFactory = (require: (id: string) => unknown, module: { exports: unknown }, exports: object) => void;

/** The host's say over appearance. */
export interface Theme {
  /** The mode of the host's page. A screen that would be unreadable in a dark one is shown light. */
  mode?: "light" | "dark";
  /** Shows every screen in this mode, whatever its colours are. */
  force?: "light" | "dark";
  /** CSS custom properties, named without their `--`: `{ primary: "#0f766e", radius: "0.75rem" }`. */
  tokens?: Record<string, string>;
}

/** Ways for a profile, or a stand-in, to take part in the life of the frame. */
/** Gives the address to use instead; or a promise, after which it is asked again; or nothing. */
export type Locator = (address: string) => string | Promise<unknown> | undefined;

export interface FrameHooks {
  /**
   * Before a revision's code runs. `texts` are its source files, and `mentions` those of the watched words that their
   * code names. `hasOwnStyling` is for a project that does without the profile's. A rejection fails the render.
   */
  prepare?(texts: string[], mentions: ReadonlySet<string>, hasOwnStyling?: boolean): void | Promise<void>;
  /** Runs a revision's modules in the frame's place, and gives what is to be shown. Only one library may have this. */
  start?(program: Program): Promise<unknown>;
  /** Rewrites the text of a source's CSS file, which `element` then holds for as long as the file applies. */
  css?(text: string, element: HTMLStyleElement): string;
  /** Once the new screen is in the document, before it is painted and before `render` resolves. */
  committed?(): void;
  /** A screen has been shut down, and none of its code goes on: stop what libraries run on its behalf. */
  replaced?(): void;
  /** At once with the theme that the screen is shown in, and on each change. `host` is what the host has set. */
  theme?(theme: Theme, host: Theme): void;
}

/** The frame's runtime, as libraries see it: `require("vivarium/kernel")`. */
export interface Kernel {
  use(hooks: FrameHooks): void;
  /** Lets generated code default-export a component. */
  render(renderer: Renderer): void;
  /** Gives the whole document to a renderer of pages. */
  renderPages(renderer: PageRenderer): void;
  /** Tells the host's `onFault`. The range comes from the stack of `cause`, or else of the caller. */
  report(kind: FaultKind, message: string, cause?: unknown): void;
  /** What generated code finds in `import.meta.env`. */
  env(): Record<string, string | boolean>;
  /** Applies a library's style sheet, with its fonts, for as long as the frame lives. Gives its other rules. */
  addSheet(css: string): string;
  /** `content` is base64, or the bytes. */
  addFont(family: string, content: string | ArrayBuffer, descriptors: FontFaceDescriptors): Promise<unknown>;
  /** Adds those of a sheet's fonts that are `data:` or `blob:` URLs. */
  loadFonts(css: string): Promise<unknown>;
  /** Leads the addresses of images and media to bytes in the frame. */
  locateWith(locator: Locator): void;
  /** The same for each `url()` in a text. */
  locateInCss(css: string): string;
  /** The Tailwind theme and the CSS of the host's brand, if it has one. */
  brand(): { theme: Record<string, Record<string, unknown>> | undefined; css: string } | undefined;
  /** Whether the host has granted a capability. */
  granted(name: string): boolean;
  /** Invokes a capability for the screen that is showing. A stream's prefix gets `ENDPOINT_CLOSED`. */
  invoke(name: string, params?: unknown, signal?: AbortSignal): Promise<unknown>;
  /** Has the host send one of the profile's libraries, so that it can be required. */
  load(specifier: string): Promise<void>;
  /** Runs `stop` when the generated code that is calling is changed or replaced. Returns a function that takes it back. */
  own(stop: () => void): () => void;
  /** Marks a node or an observer as the frame's own: it gets no id, cannot be picked, and outlives revisions. */
  adopt<T extends Element | MutationObserver>(own: T): T;
}
