// The seam between the frame, which knows no UI library, and a profile that renders components.
import type { Api } from "./calls.js";

export type { Api };

/** One file of a source. Revisions share the object for as long as the file does not change. */
export interface FileView {
  readonly name: string;
  /** For each of its sites, a number that the site shares with its matches in other revisions. */
  readonly siteKeys: number[];
  /** The hashes that its code names by their position. */
  readonly hashes: readonly string[];
}

/** One mounted effect. What its code starts, in `run` or in a timer that was set there, stops at `end`. */
export interface Activity {
  /** While the task runs, `lookups` gets a way to repeat each search of the document that it makes. */
  run<T>(task: () => T, lookups?: (() => unknown[])[]): T;
  end(): void;
}

/** The revisions that take over each other's values. Code that an edit keeps answers to these, and not to one. */
export interface LineageView {
  readonly api: Api;
  /** The one at work. */
  readonly current: RevisionView;
  activity(): Activity;
}

/** One run of one source. */
export interface RevisionView {
  readonly id: number;
  readonly lineage: LineageView;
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
  /** Whether it has changed something that any component may read, and that no hash follows, such as a global. */
  reachesAll: boolean;
  /** Runs `cleanup` when the revision is shut down, or has failed. */
  defer(cleanup: () => void): void;
  /** Fails the revision while it is loading, and reports a fault after that. */
  fail(thrown: unknown): void;
  /** Reports that its screen has thrown while rendering, and draws no more. */
  crash(thrown: unknown): void;
}

/** What the renderer adds to one revision's modules. */
export interface Bindings {
  /** Members of `$viv` for one file. The site numbers in its code are those of `numbered`. */
  helpers(file: FileView, numbered: FileView): object;
  /** Libraries that the revision sees in its own way. Each is made from the real one, if that is imported. */
  libraries: Record<string, (real: never) => object>;
}

/** The state that a component is drawn on. */
export type Way =
  /** That of the screen in the root. */
  | "present"
  /** The same, without the updates that the screen has not been able to draw. */
  | "last drawn"
  /** That which was last set aside. */
  | "aside"
  | "none"
  /** None. If the component has thrown on the present state, that is set aside, in place of any that was before. */
  | "none, setting aside";

/** State that an edit could not keep. */
export interface DroppedState {
  /** Its component, as `file#Name`. */
  declaration: string;
  /** What the source calls it. */
  name?: string | undefined;
  cause: "seed" | "replaced" | "store" | "remounted";
}

/** What a commit has made of the screen before it. */
export interface Succession {
  /** If the root component has stayed: every element that stayed, and may now come from other JSX. */
  reassigned: Element[] | undefined;
  /** Whether any of the source's components has kept a value. */
  hasKeptState: boolean;
  dropped: DroppedState[];
}

export interface CommitSteps {
  /** The component has thrown on a state, and the next way is tried. */
  threw?(thrown: unknown): void;
  /** The new screen is in the document, and none of its effects has run. */
  shown(): void;
  /** The old revision's effects have been cleaned up. */
  cleaned(succession: Succession): void;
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
  /** The value that it is given under this name. */
  prop(name: string): unknown;
}

/** One row of a list. */
export interface Row {
  /** The key that its author gave it. */
  key: string | null;
  /** Its place in the array that it comes from. */
  index: number;
  /** All the rows of the list. They share this array. */
  list: Row[];
  roots(): Element[];
}

/** Gives the rows that an element is in, nearest first, each with its outermost site on the way there. */
export type RowFinder = (element: Element) => { row: Row; site: number | undefined }[];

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
  /** Tries each of `ways` that has a state to offer, and resolves to the one that is committed. A failure changes nothing. */
  show(root: Element, component: unknown, revision: RevisionView, steps: CommitSteps, ways: Way[]): Promise<Way>;
  remove(root: Element): void;
  /** A function that finds where elements come from. It remembers, so it is good only until the next commit. */
  locator(): (element: Element) => Place | undefined;
  /** The nearest use of a site, by its key, at or above an element that the renderer made. */
  useOf(element: Element, site: number): Use | undefined;
  /** It remembers, as the locator does. */
  rowFinder(): RowFinder;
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
