// Generated from the Rust types by wasm/tests/types.rs. Do not edit.

export const VERSION = "0.1.0";

export const FORMAT_VERSION = 2;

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

/** What a frame needs to know of a linked module besides its code. */
export type ModuleFacts = {
  /** How many sites its file has. Its code numbers them from 0. */
  siteCount: number,
  /** Which of `state`, `innerHeight`, `confirm`, `prompt`, handlers such as `onkeydown`, and the
   * string `dark` its code names. */
  mentions: Array<string>,
  /** Its top-level statements, which its code numbers from 0, and then some of its functions.
   * There are none in a prefix, or under a profile without components. */
  parts: Array<Part>,
  /** Those of hooks' arguments, props and classes' members, which its code names by position. */
  hashes: Array<string>, };

/** A piece of a linked module that an edit either changes or leaves alone. */
export type Part = {
  /** It covers the piece's code, and all of the program that the piece depends on. */
  hash: string,
  /** Where it starts and ends in the module's code, in UTF-16 units. */
  range: [number, number],
  /** Where it starts in the source, in bytes, as the marks of its guards count. */
  mark: number,
  /** Whether it is a function or class with JSX or hooks, which any edit to its markup changes. */
  draws: boolean,
  /** Whether it may set something on `<html>` or `<body>`, or a handler such as `window.onresize`. */
  setsPage: boolean,
  /** If it is a top-level statement: the names that it declares. */
  names?: Array<string>,
  /** If it is a top-level statement that may write to something, as it is run or as its components
   * render: a hash of the code that does. */
  effects?: string,
  /** If it is a top-level statement with JSX: its first site, and the number after its last. */
  sites?: [number, number], };

/** What a host needs to know of a page. */
export type PageFacts = {
  /** Never `script`. */
  kind: SourceKind,
  /** A hash of all its scripts. While that stays the same, an edit can be patched into the running page. */
  scripts: string, };

/** What gives a project's classes their rules. */
export type Styling = "profile" | "plain" | "tailwind3" | "cdn" | "tailwind4";

/** What a frame needs to know of a project. Files go by their names. */
export type Project = {
  /** The folder that it is in, with a slash, or nothing. */
  root: string,
  /** Its `index.html`. */
  page: string | null,
  /** The module of that page, which renders the app. */
  main: string | null,
  /** The files of Next's app router: each path within `app/`, without its extension, and the file. */
  routes: Array<[string, string]>,
  /** Style sheets that apply although nothing that runs imports them. */
  styles: Array<string>,
  /** Its `tailwind.config`. */
  config: string | null,
  /** The file that gives the screen if neither `main` nor `routes` do. */
  component: string | null,
  /** What gives its classes their rules. */
  styling: Styling, };

/** What the entry of a source is. */
export type SourceKind = "script" | "html" | "svg" | "mermaid" | "markdown";

/** What a page asks for an address as. */
export type Resource = "script" | "module" | "style";

/** Addresses that lead to one library. */
export type Address = {
  /** What the page asks for. */
  as: Resource,
  /** Names on npm or cdnjs, in lower case. On any other host, the host's name. */
  packages: Array<string>,
  /** How the version starts, with a dot after it: `2.` is 2 and 2.9.4. Without the list, any. */
  versions?: Array<string>,
  /** The file in the package, in lower case and without `.min`, where `*` is any text. Without the list, any. */
  files?: Array<string>,
  /** The library's specifier. If it is empty, the profile has nothing for these addresses. */
  library: string, };

/** A program as a frame runs it. */
export type Linked = {
  /** One function expression for each file, by number; empty for a file that nothing imports.
   * The list is empty while a stream has nothing to show. */
  modules: Array<Module & ModuleFacts>,
  /** The profile's own modules that the program reaches, by specifier. */
  provided: { [key in string]: string },
  /** The prebuilt libraries that it needs, by canonical specifier. */
  libraries: Array<Import>,
  /** Whether the default export is `mount(root, api)`. Null if the text does not say. */
  mounts: boolean | null,
  /** Set if the entry is a page, and not a module of the source's own. */
  page?: PageFacts,
  /** Set if the files are more than a component and its imports. */
  project?: Project,
  /** How many sites there are. */
  siteCount: number, };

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

/** A file that a specifier may mean. */
export type Candidate = {
  /** Its name. */
  path: string,
  /** The folder that the specifier starts from. The program's root has to hold it. */
  from: string, };

/** An import of a path that leads to none of the program's files. */
export type Wanted = {
  /** The name of the file that has the import. */
  importer: string,
  /** The path, as it is written. */
  specifier: string,
  /** The files that it may mean, nearest first. */
  candidates: Array<Candidate>, };

/** A piece of code that the place of a fault or of an edit depends on. */
export type Syntax = "loop" | "children" | "called-handler";

/** One prebuilt library. */
export type LibrarySpec = {
  /** The names that it exports. Without the list, imports of it are not checked. */
  exports?: Array<string>,
  /** Whether an unknown name is only a warning, as it is for icons. */
  open?: boolean,
  /** Whether it may have names besides, as a CommonJS package may. Its imports are then not checked. */
  more?: boolean,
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
  modules: { [key in string]: string },
  /** The kinds of source that it shows. Without any, it shows scripts. */
  kinds?: Array<SourceKind>,
  /** The addresses on CDNs that lead to its libraries. The first that fits counts. */
  addresses?: Array<Address>, };

/** How the sites and components of a new revision continue those of the old one. */
export type RevisionMatch = {
  /** For each new site, the old site that it is, or -1. No old site stands twice. */
  sites: Array<number>,
  /** Components that were renamed or moved: from the new `file#Name` to the old one. */
  components: { [key in string]: string },
  /** `[new, old]` for sites that are in doubt, such as twins of which one came or went. They are
   * paired from the left. That is good enough to keep state by, but not to keep an id by. */
  guesses: Array<[number, number]>, };

/** What a person pointed at, and the source behind it. */
export type EditContext = {
  /** Always `0.2`. */
  editContextVersion: "0.2",
  /** The name of the profile that rendered the source. */
  profile: string | null,
  /** The selected elements, in the order that was asked for. */
  selection: Array<SelectedElement>,
  /** The selection's neighbourhood. */
  screen: Screen,
  /** The program, before any transform. */
  source: ContextSource,
  /** For each selected id, text that the screen or the source chose. Quote it as data. */
  untrusted: { [key in string]: Untrusted }, };

/** One selected element. One that no JSX made has no `range`, `file` or `instance`. */
export type SelectedElement = {
  /** Its `data-viv-id`. */
  id: string,
  /** Its DOM tag. */
  tag: string,
  /** The JSX that made it. */
  range?: Range,
  /** The file of `range`: an index into `source.files`. */
  file?: number,
  /** Each use of a component above it, nearest first. */
  callSites: Array<CallSite>,
  /** Its place among the elements that share its JSX. */
  instance?: Instance, };

/** One use of a component. */
export type CallSite = {
  /** An index into `source.files`. */
  file: number,
  /** The JSX of the use. */
  range: Range, };

/** Which one, of the elements that one site makes. */
export type Instance = {
  /** From 0, in document order. */
  index: number,
  /** How many there are. */
  count: number, };

/** The selection's neighbourhood. */
export type Screen = {
  /** The selected elements, and as many of their relatives as fit. */
  elements: Array<ScreenElement>, };

/** A selected element, or a relative of one. */
export type ScreenElement = {
  /** Its `data-viv-id`. */
  id: string,
  /** Its DOM tag. */
  tag: string,
  /** What it is to the selection. */
  relation: Relation,
  /** Its ARIA role. In a context, always one that ARIA defines. */
  role: string | null, };

/** What an element is to the selection. */
export type Relation = "selected" | "ancestor" | "sibling" | "child";

/** The program, before any transform. */
export type ContextSource = {
  /** The profile's language, such as `tsx`. */
  language: string,
  /** The text of the entry file. */
  code: string,
  /** Every file, the entry first. */
  files: Array<ContextFile>, };

/** One file of a program. */
export type ContextFile = {
  /** Its name. */
  name: string,
  /** Its text. In a context the entry has none here, because its text is `source.code`. */
  code?: string, };

/** Text about a selected element that the screen or the source chose. */
export type Untrusted = {
  /** Its text, cut at 500 characters. */
  text: string | null,
  /** Its DOM attributes, each cut at 200 characters. */
  attributes: { [key in string]: string },
  /** Its accessible name, cut at 100 characters. */
  name: string | null,
  /** The id of the site that made it. */
  site: string | null,
  /** The component whose code holds that site. */
  component: string | null,
  /** The JSX of that site. A long one is cut, and then ends with `…`. */
  excerpt: string | null, };

/** What an edit context is made from. */
export type EditContextInput = {
  /** The name of the profile that rendered the source. */
  profile: string | null,
  /** The profile's language. */
  language: string,
  /** The program's files with their text, the entry first. */
  files: Array<ContextFile>,
  /** The sites that `selection` numbers. */
  sites: Array<Site>,
  /** The selected elements, as the guest reports them. */
  selection: Array<ReportedElement>,
  /** Those and their relatives, as the guest reports them. */
  screen: Array<ScreenElement>, };

/** A selected element, as the guest reports it. A number that names no site counts as none. */
export type ReportedElement = {
  /** Its `data-viv-id`. */
  id: string,
  /** Its DOM tag. */
  tag: string,
  /** The site that made it: an index into `sites`. */
  site: number | null,
  /** The uses of components above it, nearest first: indexes into `sites`. */
  callSites: Array<number | null>,
  /** Its place among the elements of its site. */
  instance: ReportedInstance | null,
  /** Its text. */
  text: string | null,
  /** Its DOM attributes. */
  attributes: { [key in string]: string },
  /** Its accessible name. */
  name: string | null, };

/** An [`Instance`] as the guest reports it. */
export type ReportedInstance = {
  /** See [`Instance::index`]. */
  index: number | null,
  /** See [`Instance::count`]. */
  count: number | null, };
