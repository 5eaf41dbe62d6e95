// The seam between the frame, which knows no UI library, and a profile that renders components.
import type { Api } from "./calls.js";

export type { Api };

/** One file of a source. Revisions share the object for as long as the file does not change. */
export interface FileView {
  readonly name: string;
  /** For each of its sites, a number that the site shares with its matches in other revisions. */
  readonly siteKeys: number[];
}

/** One run of one source. */
export interface RevisionView {
  readonly id: number;
  readonly api: Api;
  /** Whether it is the prefix of a stream. */
  readonly partial: boolean;
  readonly phase: "loading" | "live" | "closed";
  readonly wasShown: boolean;
  /** Whether its text shows that it exports `mount`. */
  readonly mounts: boolean;
  readonly files: readonly FileView[];
  /** The key that a site had before, where that is only a guess. */
  readonly guessedKeys: Map<number, number | undefined>;
  readonly renamed: Record<string, string>;
  /** What a name stands for in a prefix that has not declared it yet. */
  readonly absent: unknown;
  /** Runs `cleanup` when the revision is shut down, or has failed. */
  defer(cleanup: () => void): void;
  /** Fails the revision while it is loading, and reports a fault after that. */
  fail(thrown: unknown): void;
}

/** What the renderer adds to one revision's modules. */
export interface Bindings {
  /** Members of `$viv` for one file. The site numbers in its code are those of `numbered`. */
  helpers(filename: string, numbered: FileView): object;
  /** Libraries that the revision sees in its own way. */
  libraries: Record<string, object>;
}

export interface CommitSteps {
  /** The new screen is in the document, and none of its effects has run. */
  shown(): void;
  /**
   * The old revision's effects have been cleaned up. `isKept` says whether the root component kept its state. If it
   * did, `reassigned` has every element that stayed and may now come from other JSX.
   */
  cleaned(isKept: boolean, reassigned: Element[]): void;
}

/** Where an element comes from. Sites are named by their keys. */
export interface Place {
  /** The nearest JSX that made it. */
  site: number;
  /** The list keys above that JSX. */
  listKeys: string;
  /** The way from that JSX to the element, through a library's components. */
  inside: string;
  /** The whole way from the root. It changes when an edit wraps or moves the element. */
  path: string;
  /** What it is known by in place of `site` and `path`, where a library keeps changing those. */
  name?: string | undefined;
  /** The uses of the components whose code holds the JSX, nearest first. */
  owners: number[];
  /** Every use of a component above it, nearest first. */
  callSites: number[];
  /** The same for all the elements that one instance of the JSX made. */
  instance: object;
  component: string | undefined;
}

/** One instance of a JSX element, and what a change to it would do. Asking changes nothing on the screen. */
export interface Use {
  /** The outermost elements that it draws, those in portals too. */
  roots: Element[];
  /** The elements that would get this prop under its own name. Undefined if that cannot be told. */
  receivers(prop: string): Element[] | undefined;
  /** The elements whose own text would be the text among its children, and no more. */
  textHolders(): Element[];
}

/** What the renderer knows of an error. */
export interface Explanation {
  message?: string;
  site?: number;
  componentStack?: string;
  /** The component to blame, as `file#Name`, or `#default` for the entry's default export. */
  declaration?: string;
  /** The stack of the call that set state during a render, if that is the cause. */
  updateStack?: string;
}

export interface Renderer {
  /** `base` is the revision whose components this one takes over. */
  open(revision: RevisionView, base: RevisionView | undefined): Bindings;
  /** Members of `$viv` for a profile's own modules, which outlive revisions. */
  helpers: object;
  /** Resolves once it is committed. A failure changes nothing. */
  show(root: Element, component: unknown, revision: RevisionView, steps: CommitSteps): Promise<void>;
  remove(root: Element): void;
  /** A function that finds where elements come from. It remembers, so it is good only until the next commit. */
  locator(): (element: Element) => Place | undefined;
  /** The nearest use of a site, by its key, at or above an element that the renderer made. */
  useOf(element: Element, site: number): Use | undefined;
  /** Whether it made this node, and so must be the one to remove it. */
  owns(node: Node): boolean;
  /** Whether it is adding this listener for itself. That only spares a look at the stack, so it may err towards no. */
  isListening(target: EventTarget | undefined, listener: unknown): boolean;
  /** Whether the element's value comes from its props. */
  controls(element: Element): boolean;
  /** A way to call again the handler that is running, and whether that was given an event. */
  recall?(event: Event | undefined): { call(): void; takesEvent: boolean } | undefined;
  /** `target` is the element whose handler threw, if one did. */
  explain(thrown: unknown, target?: unknown): Explanation;
}
