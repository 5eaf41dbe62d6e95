// The source that is being edited: one file or several, in one editor.
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Range, Source } from "vivarium-oxc";
import { byId, make, tabs } from "./dom.js";
import { drawTree, markInTree } from "./tree.js";
import { createState, difference, setPicked } from "./editor.js";

/** Each file's text, by its name. */
export type Files = Record<string, string>;

export const isSame = (a: Files, b: Files) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

export interface Place {
  file: string;
  range: Range;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  help?: string | null | undefined;
  file?: string | null | undefined;
  range?: Range | null | undefined;
}

interface Listeners {
  /** The person changed the text. */
  edited(): void;
  /** The person moved the cursor, or left the editor. */
  moved(focused: boolean): void;
  run(): void;
}

/** On changes that the playground makes itself. */
const ours = Annotation.define<boolean>();

export class Workspace {
  entry = "";
  #open = "";
  #placeholder: string | undefined;
  #preview: EditorState | undefined;
  readonly #states = new Map<string, EditorState>();
  readonly #view = new EditorView({ parent: byId("editor") });
  readonly #markTab = tabs(byId("files"), (index) => this.#show(this.#names[index]!));

  constructor(private readonly listeners: Listeners) {
    // While it is capturing, the event has not reached the editor.
    document.addEventListener("paste", (event) => this.#pasteOverPlaceholder(event), true);
  }

  get files(): Files {
    return Object.fromEntries(Array.from(this.#states, ([name, state]) => [name, state.doc.toString()]));
  }

  get cursor(): { file: string; offset: number } {
    return { file: this.#open, offset: this.#view.state.selection.main.head };
  }

  get #names(): string[] {
    return [...this.#states.keys()];
  }

  get #several(): boolean {
    return this.#states.size > 1;
  }

  filesOf(source: Source): Files {
    return typeof source === "string"
      ? { [this.entry]: source }
      : Object.fromEntries(Object.entries(source.files).filter(([, text]) => typeof text === "string"));
  }

  /** Starts over with other files. While the editor holds just `placeholder`, a paste replaces all of it. */
  load(files: Files, entry: string, placeholder?: string, isProject = false): void {
    this.entry = entry;
    byId("tree").hidden = !isProject;
    this.#placeholder = placeholder;
    this.#states.clear();
    for (const [name, text] of Object.entries(files)) this.#states.set(name, this.#createState(name, text));
    this.#list();
    byId("problems").replaceChildren();
    this.#show(entry, true);
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Takes a text that the person did not type, such as that of an edit or an undo. */
  update(files: Files): void {
    const names = this.#names.join();
    for (const [name, text] of Object.entries(files)) {
      const before = this.#states.get(name)?.doc.toString();
      if (before === undefined) this.#states.set(name, this.#createState(name, text));
      else if (before !== text) this.#dispatch(name, { changes: difference(before, text) });
    }
    for (const name of this.#names) if (!Object.hasOwn(files, name)) this.#states.delete(name);
    if (this.#names.join() === names) return;
    this.#list();
    this.#show(this.#states.has(this.#open) ? this.#open : this.#names[0]!, true);
  }

  #list(): void {
    const isTree = !byId("tree").hidden;
    const tab = (name: string) => make("button", { role: "tab", title: name }, name.split("/").at(-1)!);
    byId("files").replaceChildren(...(isTree ? [] : this.#names.map(tab)));
    byId("files").hidden = isTree || !this.#several;
    drawTree(byId("tree"), isTree ? this.#names : [], (name) => this.#show(name));
  }

  /** Shows the start of the entry, read-only, while it streams. The whole text is kept aside. */
  preview(text: string): void {
    if (!this.#preview) {
      this.#show(this.entry);
      this.#preview = createState(this.entry, "", () => {}, EditorState.readOnly.of(true));
      this.#view.setState(this.#preview);
    }
    const { length } = this.#view.state.doc;
    const lastLine = text.lastIndexOf("\n") + 1;
    this.#view.dispatch({ changes: { from: length, insert: text.slice(length) } });
    // Not `scrollIntoView`, which would also scroll a narrow page away from the screen.
    this.#scrollTo(lastLine, 1);
  }

  endPreview(): void {
    if (this.#preview) this.#show(this.entry, true);
  }

  /** Marks places, and brings the first into view if `reveal` is set. */
  mark(places: Place[], reveal: boolean): void {
    for (const name of this.#names) {
      const ranges = places.filter(({ file }) => file === name).map(({ range }) => this.#clamp(name, range));
      this.#dispatch(name, { effects: setPicked.of(ranges.filter(({ from, to }) => from < to)) });
    }
    const [first] = places;
    if (!reveal || !first || this.#preview || !this.#states.has(first.file)) return;
    this.#show(first.file);
    this.#scrollTo(this.#clamp(first.file, first.range).from, 0.3);
  }

  /** Underlines problems in their files, and lists them under the editor. */
  setProblems(problems: Problem[]): void {
    for (const [name, state] of this.#states) {
      const inline = problems.flatMap(({ file, range, severity, message, help }) =>
        file === name && range ? { ...this.#clamp(name, range), severity, message: join(message, help) } : [],
      );
      this.#dispatch(name, setDiagnostics(state, inline));
    }
    byId("problems").replaceChildren(...problems.map((problem) => this.#listItem(problem)));
  }

  #listItem({ severity, message, help, file, range }: Problem): HTMLElement {
    const where = range ? `${this.#several ? `${file}:` : "line "}${range.start.line}` : severity;
    const onclick = () => {
      if (!file || !range || !this.#states.has(file)) return;
      this.#show(file);
      this.#view.dispatch({ selection: { anchor: this.#clamp(file, range).from }, scrollIntoView: true });
      this.#view.focus();
    };
    return make("li", { className: severity }, make("button", { onclick }, make("b", {}, where), join(message, help)));
  }

  #createState(name: string, text: string): EditorState {
    const listener = EditorView.updateListener.of((update) => {
      if (!update.transactions.length && !update.focusChanged) return;
      this.#states.set(name, update.state);
      if (update.transactions.some((transaction) => transaction.annotation(ours))) return;
      if (update.docChanged) this.listeners.edited();
      else if (update.selectionSet || update.focusChanged) this.listeners.moved(update.view.hasFocus);
    });
    return createState(name, text, () => this.listeners.run(), listener);
  }

  /** The editor need not have the focus, as long as no other field has. */
  #pasteOverPlaceholder(event: ClipboardEvent): void {
    const { doc } = this.#view.state;
    const insert = event.clipboardData?.getData("text/plain");
    const isElsewhere = event.target instanceof HTMLInputElement || !this.#view.dom.offsetParent;
    if (!insert || isElsewhere || this.#preview || doc.toString() !== this.#placeholder) return;
    event.preventDefault();
    event.stopPropagation();
    const changes = { from: 0, to: doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, userEvent: "input.paste" });
  }

  #show(name: string, force = false): void {
    if (!force && (name === this.#open || this.#preview)) return this.#markTab(this.#names.indexOf(this.#open));
    this.#preview = undefined;
    this.#open = name;
    this.#view.setState(this.#states.get(name)!);
    this.#markTab(this.#names.indexOf(name));
    markInTree(byId("tree"), name);
  }

  #dispatch(name: string, spec: TransactionSpec): void {
    const annotations = [ours.of(true), Transaction.userEvent.of("revision")];
    if (name === this.#open && !this.#preview) this.#view.dispatch(spec, { annotations });
    else this.#states.set(name, this.#states.get(name)!.update(spec, { annotations }).state);
  }

  /** A range can be older than the text, if the person has typed since. */
  #clamp(name: string, { start, end }: Range): { from: number; to: number } {
    const { length } = this.#states.get(name)!.doc;
    return { from: Math.min(start.offset, length), to: Math.min(end.offset, length) };
  }

  /** Puts a position's line at a share of the editor's height. */
  #scrollTo(position: number, share: number): void {
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)).bottom,
      write: (bottom, { scrollDOM }) => scrollDOM.scrollTo(0, bottom + 8 - scrollDOM.clientHeight * share),
    });
  }
}

const join = (message: string, help: Problem["help"]) => (help ? `${message} ${help}` : message);
