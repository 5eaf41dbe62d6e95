// The seam between the frame and a profile that renders whole pages. A frame runs one page's scripts in its life: an
// edit to anything else is patched into that run, and an edit to a script gets a new frame.
import type { Api, FileView, Renderer } from "./renderer.js";

/** A line of a file's module in the linked form. The file goes by its number. */
export interface CodeLine {
  file: number;
  line: number;
}

/** Says where a line of a script comes from. It is asked each time, since a patch moves a page's lines. */
export type Lines = (line: number) => CodeLine | undefined;

/** The frame's services to one run of a page. */
export interface PageRun {
  readonly api: Api;
  /** Whether it shows a stream's drafts. */
  readonly partial: boolean;
  /** Those of the latest revision. */
  readonly files: readonly (FileView & { readonly text: string })[];
  /** The address of a classic script that counts as generated code. */
  scriptUrl(text: string, lines: Lines): string;
  /** Evaluates an expression as generated code. Its first line is the script's first. */
  evaluate(expression: string, lines: Lines): Promise<unknown>;
  /** A `$viv` for code that is in no module. */
  createHelpers(): object;
  /** Runs a file of the program by name, or a module's factory whose code has this key. */
  runModule(module: { file: string } | { factory: unknown; key: string }): Promise<unknown>;
  /** A library that the frame has been sent. */
  require(specifier: string): unknown;
  /** Has the host put loop guards into texts that a script has made. Null is for one that does not parse. */
  compile(texts: string[]): Promise<(string | null)[]>;
  /** The library that stands for an address. It is empty if the page can do without, and null if there is none. */
  libraryAt(url: string, as: "script" | "style"): Promise<string | null>;
  /** Makes an error's stack lead to a line. */
  blame(error: Error, line: CodeLine): Error;
}

/** What a page's load has come to. */
export interface Loaded {
  /** Whether it shows nothing. */
  isBlank(): boolean;
  /** At its first error: whether it showed nothing, and whether its scripts had drawn nothing. */
  atError?: { wasBlank: boolean; hadNotDrawn: boolean } | undefined;
}

export interface PageRenderer extends Pick<Renderer, "locator" | "useOf" | "rowFinder" | "explain"> {
  /** Members of every `$viv`. */
  helpers: object;
  /** Where the code with this key is: its file's number, and the number that its guards' marks count from. */
  marksOf(key: string): { file: number; first: number } | undefined;
  /**
   * Draws a page, over the drafts of its stream if there were any, and runs its scripts up to its `load` event.
   * `page` is the default export of its first file.
   */
  start(page: unknown, run: PageRun): Promise<Loaded>;
  /** Hears of each error that is thrown until then. */
  threw(): void;
  /** Readies another text of the page, whose files these are, and gives the function that puts it in place. */
  preparePatch(page: unknown, files: readonly FileView[]): Promise<() => void>;
  /** Takes the page off the screen. */
  clear(): void;
  /** Whether the markup names an address. */
  isInMarkup(url: string): boolean;
  /** Follows a `javascript:` address. */
  follow(address: string): void;
}
