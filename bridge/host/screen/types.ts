// The public face of a screen's sandbox.
import type {
  Diagnostic,
  Edit,
  EditContext,
  Linkable,
  Range,
  Reply,
  Source,
  SourceInput,
  SourceKind,
  TransformerOptions,
  TransformResult,
} from "../../../wasm/js/index.js";
import type { Anchor } from "../../protocol/anchor.js";
import type { ConsoleLine } from "../../protocol/faults.js";
import type { FaultKind, Theme } from "../../protocol/guest.js";
import type { ElementDescriptor, ElementSummary, Rect } from "../../protocol/inspect.js";
import type { Action, FINDINGS } from "../../protocol/look.js";
import type { FrameSource, InlineSources } from "../frame/open.js";
import type { CallRecord, DenyApproval, PauseApproval } from "../policy.js";
import type { Profile } from "../profile.js";
import type { CapabilityRegistry } from "../registry.js";
import type { Caps } from "../rules.js";

/** The options of `mountSandbox` that govern `api.invoke`. */
interface ScreenPolicy {
  /** What happens to a call that needs approval. The default is to deny it. */
  approval?: DenyApproval | PauseApproval;
  /** The byte caps apply to each call. `maxOps` counts a revision's calls, and applies only if it is set. */
  caps?: Partial<Caps>;
  /** Hears of every call once it has ended, refused ones included. */
  onCall?(record: CallRecord): void;
}

export interface SandboxOptions extends ScreenPolicy {
  /** What generated code may call, and which events it may hear. Without one, nothing. */
  registry?: CapabilityRegistry;
  /** Given to generated code as `api.context`. It is cloned. */
  context?: unknown;
  /** What generated code finds in `import.meta.env` and `process.env`. It can read all of it. */
  env?: Record<string, string>;
  /** Without one, a source is plain JavaScript with no imports. Of a list, each source picks its own. */
  profile?: Profile | readonly Profile[];
  inlineSources?: InlineSources;
  /** How long the frame has to boot, to render or to answer. 10,000 by default. */
  requestTimeoutMs?: number;
  /** A frame that is silent for this long is reported and replaced. By default five times `loopGuardMs`. */
  watchdog?:
    | {
        unresponsiveMs?: number;
        /** Whether a screen that was lost to a hang of other code is rendered again. True by default. */
        restore?: boolean;
      }
    | false;
  /** How long generated code may run without yielding. 2,000 by default. */
  loopGuardMs?: number;
  frame?: FrameSource;
  theme?: Theme;
  /** Pixels, a CSS length, or `"auto"` to follow the content. By default the frame fills its container. */
  height?: number | string;
  /** The frame's accessible name. */
  title?: string;
  /** Where the wasm is, as for `createTransformer`. */
  wasm?: TransformerOptions["wasm"];
  /** Runs the wasm in a worker, which the page's sandboxes share, and not on the page's own thread. */
  worker?: boolean;
}

export interface RenderOptions {
  /** Keeps no state, typed text, focus or scroll from the screen before. */
  fresh?: boolean;
  /** The name of a lone source. Its extension says what language it is in. */
  filename?: string;
  /** The route to open, such as `"/orders/7"`. By default an edit stays where it is, and another app starts at `"/"`. */
  path?: string;
}

export interface RenderResult {
  /** Grows with each render. */
  revision: number;
  /** Warnings, such as repairs, and state that had to be dropped. */
  diagnostics: Diagnostic[];
  /** Milliseconds. `total` includes waiting for the frame and the wasm. */
  timings: { transform: number; libraries: number; commit: number; total: number };
}

export type Chunks =
  AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array> | ReadableStream<string | Uint8Array>;

export interface StreamProgress {
  /** How many characters have arrived. */
  received: number;
  /** How many had arrived when the screen was last drawn. */
  shown: number;
  paints: number;
}

export interface StreamOptions extends RenderOptions {
  signal?: AbortSignal;
  /** Leaves the current screen up until the end, and then updates it in place. */
  keepScreen?: boolean;
  /** Each chunk is the whole text so far. */
  snapshots?: boolean;
  /** The program's other files. The stream is its entry, named by `filename`. */
  files?: Record<string, string>;
  onProgress?(progress: StreamProgress): void;
}

export interface EditResult<Text extends Source = Source> extends RenderResult {
  /** In the shape in which the source was handed in. */
  source: Text;
  diff: string;
  /** How many elements of the screen it has changed. */
  count: number;
}

export interface EditOptions {
  /** Changes this element alone, and not all that its JSX makes. If that cannot be done, the edit is refused. */
  only?: boolean;
}

/** Whether an edit would be made, how many elements it would change, and what is there now. */
export type Editability<Value = undefined> = { ok: true; count: number; value?: Value } | { ok: false; reason: string };

export interface Editable {
  text: Editability<string>;
  className: Editability<string>;
  classes: Editability<string[]>;
  style: Editability<Record<string, string>>;
  remove: Editability;
}

export type ReplyOptions = Pick<StreamOptions, "signal" | "snapshots">;

export interface ChangesetOptions {
  /** The artifact that a lone text, or the entry, is. Any other file goes by its path. */
  artifactId?: string;
  /** Takes the patches that are not for the screen, once that has rendered. If it throws, the screen goes back. */
  onPatches?(patches: { schema: object[]; data: object[] }): unknown;
}

export interface AppliedReply extends RenderResult {
  source: Source;
  diff: string;
  /** What the reply says besides its changes and its reasoning, or a changeset's intent. */
  prose: string;
}

/** The `data` of the error with which `applyEdit` refuses an edit. */
export interface EditRefusal {
  diagnostics: Diagnostic[];
  /** An element that takes the same edit. */
  instead: ElementSummary | null;
  /** If the element is a part of what a component draws: the element that stands for that component. */
  whole: ElementSummary | null;
}

export interface Fault {
  kind: FaultKind;
  message: string;
  /** With the source's own file names, lines and columns. */
  stack: string;
  file?: string;
  range?: Range;
  /** The lines around `range`. */
  frame?: string;
  componentStack?: string;
  /** How often it has happened in this revision. Repeats are reported together, at growing intervals. */
  count: number;
  /** Set if the screen crashed, and the last good source has taken its place by now. */
  rolledBack?: true;
  /** With `rolledBack`: the source that crashed, which `file` and `range` refer to. */
  source?: Source;
}

export interface SettleOptions {
  /** 5,000 by default. */
  timeoutMs?: number;
  /** For how long nothing may happen. 100 by default. */
  quietMs?: number;
  /** False waits only for calls and timers, and not for libraries, images, animations and changes to the document. */
  still?: boolean;
}

export interface ScreenshotOptions {
  /** The ref or the id of the one element to show. */
  ref?: string;
  fullPage?: boolean;
  /** Pixels of the image to each CSS pixel. 1 by default. */
  scale?: number;
}

/** Something that is plainly wrong with how a screen looks. */
export interface Finding {
  code: (typeof FINDINGS)[number];
  message: string;
  file: string;
  range: Range;
}

/** An action on the one element that has this role and this name, or else a name that holds it. */
export type Step = { role: string; name?: string } & Action;

export interface CheckOptions extends Omit<RenderOptions, "fresh"> {
  steps?: Step[];
  /** The capabilities that the trial may call. A call that needs approval is denied. */
  registry?: CapabilityRegistry;
  /** Or else what each answers: a value, or a function of its params. */
  mock?: Record<string, unknown>;
  signal?: AbortSignal;
}

export interface CheckResult {
  /** False if the source does not render, throws, or has a step that cannot be taken. Findings do not count. */
  ok: boolean;
  diagnostics: Diagnostic[];
  faults: Fault[];
  findings: Finding[];
  /** The screen after the last step. */
  outline: string;
}

export interface ExportOptions {
  title?: string;
  /** The capabilities that the file has, each with the JSON that it answers. */
  mock?: Record<string, unknown>;
  /** True for the sandbox's own. Whoever has the file can read it. */
  env?: boolean | Record<string, string>;
  /** As `env`. */
  context?: unknown;
  /** The route to open. By default it is the present one. */
  path?: string;
}

export type Unsubscribe = () => void;

export interface Sandbox {
  /** The outer frame. It is another element after a page has restarted, or a frame has died and been replaced. */
  readonly iframe: HTMLIFrameElement;
  /** The kinds of source that its profiles take. */
  readonly kinds: SourceKind[];
  /** The source on the screen, or null. A stream changes it when it ends. */
  readonly source: Source | null;
  /** Where the screen is: a path, with its query and its fragment. */
  readonly path: string;
  readonly canUndo: boolean;
  readonly canRedo: boolean;

  /** Rejects with the cause if the frame cannot boot, or the page's policy forbids wasm or the worker. */
  whenReady(): Promise<void>;
  destroy(): void;

  /** All or nothing. Rejects with `GENERATED_CODE_FAULT`, or with `ENDPOINT_CLOSED` if a later render overtakes it. */
  render(source: SourceInput | TransformResult | Linkable, options?: RenderOptions): Promise<RenderResult>;
  /** Draws a source while it arrives, and ends as `render` does. */
  renderStream(chunks: Chunks, options?: StreamOptions): Promise<RenderResult>;
  /** Takes the screen down. `state` is what its `onUnmount` provider returned, and the next render's `api.state`. */
  requestUnmount(): Promise<{ state?: unknown }>;
  /** Changes the JSX behind an element. A refusal is `INVALID_PARAMS`, whose `data` is an `EditRefusal`. */
  applyEdit(refOrId: string, edit: Edit, options?: EditOptions): Promise<EditResult>;
  /** Which edits `applyEdit` would make to an element. It changes nothing. */
  editable(refOrId: string, options?: EditOptions): Promise<Editable>;
  /** Applies all of a model's reply or none, as one step. A refusal is `INVALID_PARAMS`, with `data.diagnostics`. */
  applyReply(reply: Reply | Chunks, options?: ReplyOptions): Promise<AppliedReply>;
  /** The same for a `vivarium-changeset`, or its JSON. */
  applyChangeset(changeset: string | object, options?: ChangesetOptions): Promise<AppliedReply>;
  /** Renders the revision before this one. Null if there is none. */
  undo(): Promise<(RenderResult & { source: Source }) | null>;
  redo(): Promise<(RenderResult & { source: Source }) | null>;
  /** Waits until no call, short timer, library, image or animation is pending, and the faults have been reported. */
  settled(options?: SettleOptions): Promise<{ settled: boolean }>;
  /** Goes to a path, as a link in the screen would. */
  navigate(path: string): Promise<void>;
  /** Delivers a granted event. */
  emit(name: string, payload?: unknown): Promise<void>;
  setTheme(theme: Theme): Promise<void>;

  /** Every element, in document order. */
  listIds(): Promise<ElementSummary[]>;
  /** Null for each that is not on the screen. */
  describeElements(refsOrIds: string[]): Promise<(ElementDescriptor | null)[]>;
  /** The elements that the innermost JSX at an offset of the source has made. */
  elementsAt(offset: number, filename?: string): Promise<ElementSummary[]>;
  createEditContext(refsOrIds: string[]): Promise<EditContext>;
  /** A name for an element that can be stored. It holds no key or text in the clear. */
  anchor(refOrId: string): Promise<Anchor>;
  /** The element of an anchor, in any sandbox and on any later source. Null if it is not certainly on the screen. */
  resolve(anchor: Anchor): Promise<ElementDescriptor | null>;
  /** Hears where elements are, at once and whenever that changes. Null is for one that has gone. */
  onLayout(refsOrIds: string[], listener: (rects: (Rect | null)[]) => void): Unsubscribe;

  setSelectionMode(on: boolean): Promise<void>;
  /** Replaces the selection. Listeners hear only of a person's picks. */
  select(refsOrIds: string[]): Promise<void>;
  getSelection(): Promise<ElementDescriptor[]>;
  /** Outlines elements without selecting them. An empty list clears that. */
  highlight(refsOrIds: string[]): Promise<void>;

  /** The screen as text for a model: roles, names, values and states, with ids to act on. */
  outline(options?: { maxChars?: number }): Promise<string>;
  /** Does what a person could. It is not their gesture, and so opens no link, download or clipboard. */
  act(refOrId: string, action: Action): Promise<void>;
  /** A PNG. */
  screenshot(options?: ScreenshotOptions): Promise<Blob>;
  /** What is plainly wrong with the screen as it is now. */
  findings(): Promise<Finding[]>;
  /** Tries a source out of sight, at a desktop's width and a phone's. The live screen is not touched. */
  check(source: SourceInput, options?: CheckOptions): Promise<CheckResult>;
  /** One file that runs the screen offline, still in its sandbox. */
  exportHtml(options?: ExportOptions): Promise<string>;

  /** `element` is the latest pick, and `all` the whole selection. It also hears when a part of that has gone. */
  onSelectionChanged(listener: (element: ElementDescriptor, all: ElementDescriptor[]) => void): Unsubscribe;
  /** A person has emptied the selection, or the last of its elements has gone from the screen. */
  onSelectionCleared(listener: () => void): Unsubscribe;
  /** `path` has changed, for whatever reason. */
  onNavigate(listener: (place: { path: string }) => void): Unsubscribe;
  onFault(listener: (fault: Fault) => void): Unsubscribe;
  onConsole(listener: (line: ConsoleLine) => void): Unsubscribe;
}
