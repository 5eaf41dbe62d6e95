// Generated from the Rust types by wasm/tests/types.rs. Do not edit.

export const VERSION = "0.1.0";

export const FORMAT_VERSION = 1;

/** A place in a text, in UTF-16 units of the text as it was handed in. */
export type Position = {
  /** The line, from 1. */
  line: number,
  /** The column, from 1. */
  column: number,
  /** The offset, from 0. */
  offset: number, };

/** A stretch of text: `source.slice(start.offset, end.offset)` is the thing itself. */
export type Range = {
  /** The first unit. */
  start: Position,
  /** The place after the last unit. */
  end: Position, };

/** Whether a diagnostic stops the source from running. */
export type Severity = "error" | "warning";

/** One thing that is wrong with a source. */
export type Diagnostic = {
  /** Whether it stops the source from running. */
  severity: Severity,
  /** A stable name for its kind, such as `unknown-import`. */
  code: string,
  /** What is wrong. */
  message: string,
  /** What to do about it. */
  help?: string,
  /** The name of the file. */
  file: string,
  /** Where it is. A fault of the whole file has an empty range at its start. */
  range: Range,
  /** The lines around the range, with the range underlined. */
  frame: string, };

/** One JSX element in the source, as hosts see it. */
export type Site = {
  /** Unique in its file: `viv:tag[n]/…`, or an authored `data-viv-id`. */
  id: string,
  /** The tag as written. */
  tag: string,
  /** The component whose code holds it: `default` for a nameless default export. */
  component: string | null,
  /** The whole element, from `<` to its last `>`. */
  range: Range,
  /** An index into the program's files; absent for the entry. */
  file?: number, };

/** What is handed in: one text, or several files. */
export type Source = string | {
  /** Each file's text, by path. */
  files: Record<string, string>,
  /** The path of the file whose default export is shown. Without it, a usual name is sought. */
  entry?: string, };

/** A module, and what is taken from it. */
export type Import = {
  /** Such as `react`. */
  specifier: string,
  /** Its exports, by their own names; `*` for the whole module. */
  names: Array<string>, };

/** The capabilities that a source asks for. It informs the host, and grants nothing. */
export type Capabilities = {
  /** The names that it passes to `api.invoke`, sorted. */
  names: Array<string>,
  /** Whether it also passes a name that is only known when it runs. */
  computed: boolean, };

/** Code with its source map. */
export type Module = {
  /** JavaScript. */
  code: string,
  /** A version 3 source map, as JSON. */
  map: string, };

/** One of an element's children, described so that it can be found again in the next revision. */
export type Slot = [number, number] | string;

/** A program as a frame runs it. */
export type Linked = {
  /** One function expression for each file, by number; empty for a file that nothing imports.
   * The list is empty while a stream has nothing to show. */
  modules: Array<Module>,
  /** The profile's own modules that the program reaches, by specifier. */
  provided: { [key in string]: string },
  /** The prebuilt libraries that it needs, by canonical specifier. */
  libraries: Array<Import>,
  /** Whether the default export is `mount(root, api)`. Null if the text does not say. */
  mounts: boolean | null,
  /** How many sites there are. */
  siteCount: number,
  /** For each element with several children, what each child is. */
  groups: Array<Array<Slot>>, };

/** The result of a transform. */
export type Output = {
  /** Whether there is no error among the diagnostics. */
  ok: boolean,
  /** The entry as an ES module. Empty after an error. */
  code: string,
  /** The version 3 source map of `code`, as JSON. Empty after an error. */
  map: string,
  /** Every JSX element, by file and then in source order. */
  sites: Array<Site>,
  /** What the source imports from outside its own files, less types. */
  imports: Array<Import>,
  /** What the source invokes. */
  capabilities: Capabilities,
  /** Errors first, then by file and position. */
  diagnostics: Array<Diagnostic>,
  /** The entry first, then the other files by name. File numbers index it. */
  filenames: Array<string>,
  /** For a source of several files: each script as an ES module, by name. */
  files?: { [key in string]: Module },
  /** What a frame runs. Null after an error. */
  linked: Linked | null, };

/** A script without its types. */
export type ScriptResult = {
  /** Whether there is no error among the diagnostics. */
  ok: boolean,
  /** JavaScript, on the same lines as the source. Empty after an error. */
  code: string,
  /** Errors first. */
  diagnostics: Array<Diagnostic>, };

/** One prebuilt library. */
export type LibrarySpec = {
  /** The names that it exports. Without the list, imports of it are not checked. */
  exports?: Array<string>,
  /** Whether an unknown name is only a warning, as it is for icons. */
  open?: boolean,
  /** Other specifiers that mean this library. */
  aliases?: Array<string>, };

/** What the transform needs to know of a profile. */
export type ProfileSpec = {
  /** Such as `react-tsx@0`. */
  name: string,
  /** The prebuilt libraries, by canonical specifier. */
  libraries: { [key in string]: LibrarySpec },
  /** The libraries, by priority, whose exports may repair a missing import. */
  autoImports: Array<string>,
  /** The source of ES modules that may be imported, by specifier. */
  modules: { [key in string]: string }, };
