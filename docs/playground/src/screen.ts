// The Screen view: keeps a sandbox showing whatever the editor holds.
import { grantClipboard, grantDownloads, grantLinks, mountSandbox, RpcError } from "vivarium-oxc";
import type {
  Edit,
  EditResult,
  Fault,
  Profile,
  RenderOptions,
  RenderResult,
  Sandbox,
  SourceInput,
  Theme,
} from "vivarium-oxc";
import { askApproval } from "./approval.js";
import { action, button, byId, enable, make, messageOf, onToggle, setStatus } from "./dom.js";
import { History } from "./history.js";
import { Inspector } from "./inspector.js";
import { Log } from "./log.js";
import { setUpLooking } from "./looking.js";
import type { Shop } from "./orders.js";
import { type Pinboard, Pins } from "./pins.js";
import { countOf, elements, type Target } from "./reach.js";
import { setUpReply } from "./reply.js";
import { Streaming } from "./streaming.js";
import { type Files, isSame, type Problem, Workspace } from "./workspace.js";

const TYPING_PAUSE_MS = 200;

/** An example, with what the person has made of it. */
export interface Work extends Pinboard {
  entry: string;
  original: Files;
  typed: Files;
  /** The last text that rendered. */
  good: Files;
  /** Whether the original is only there to be pasted over. */
  isPlaceholder: boolean;
  /** Set for a project, which finds its own entry: those of its files that are not text. */
  assets?: Record<string, Uint8Array>;
  save(typed: Files, good: Files): void;
}

export class Screen {
  readonly #log = new Log(byId("log"));
  readonly #workspace = new Workspace({
    edited: () => this.#renderSoon(),
    moved: (focused) => void this.#highlight(focused),
    run: () => this.#selectAtCursor().catch(this.#logFailure),
  });
  readonly #inspector = new Inspector(this.#workspace, () => this.#sandbox, this.#applyEdit.bind(this));
  readonly #streaming = new Streaming(this.#workspace, () => this.#sandbox, {
    started: (stream) => {
      this.#inspector.clear();
      showTimings({});
      void this.#follow(stream);
    },
    stopped: () => void this.#afterStop(),
  });
  readonly #pins = new Pins((ref) => void this.#inspector.select([ref]).catch(this.#logFailure));
  readonly #logFailure = (error: unknown) => this.#log.add("host", messageOf(error), "error");
  #sandbox!: Sandbox;
  #work!: Work;
  #history!: History;
  #problems: Problem[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts renders. One that a later one has overtaken says nothing. */
  #turn = 0;
  /** Settles when the latest render has. */
  #settled: Promise<unknown> = Promise.resolve();

  /** `open` has to follow at once. */
  constructor(
    private readonly profile: Profile[],
    private readonly shop: Shop,
    private theme: Theme,
  ) {
    shop.addEventListener("change", () => this.#sandbox.emit("orders.changed").catch(this.#logFailure));
    onToggle(button("pick"), (on) => this.#sandbox.setSelectionMode(on).catch(this.#logFailure));
    action("select-here", () => this.#selectAtCursor().catch(this.#logFailure));
    action("restart", () => this.#render({ fresh: true }));
    action("clear-state", () => this.#startAfresh());
    action("reset", () => this.#reset());
    action("undo", () => this.#travel(this.#history.undo(this.#workspace.files)));
    action("redo", () => this.#travel(this.#history.redo()));
    byId("address").onsubmit = (event) => {
      event.preventDefault();
      this.#sandbox.navigate(byId("path", HTMLInputElement).value.trim().replace(/^\/*/, "/")).catch(this.#logFailure);
    };
    action("clear-log", () => this.#log.clear());
    setUpReply((reply) => this.#applyReply(reply));
    const mock = () => ({ "orders.list": shop.orders });
    const check = () => {
      const { source, filename } = this.#programOf(this.#workspace.files);
      return this.#sandbox.check(source, { filename, mock: mock() });
    };
    setUpLooking({ sandbox: () => this.#sandbox, check, mock }, this.#log);
  }

  open(work: Work): void {
    this.#streaming.end();
    this.#work = work;
    this.#history = new History(work.good);
    this.#workspace.load(
      work.typed,
      work.entry,
      work.isPlaceholder ? work.original[work.entry] : undefined,
      !!work.assets,
    );
    for (const id of ["stream", "step"]) button(id).hidden = !!work.assets;
    this.#log.clear();
    void this.#startAfresh();
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.#sandbox.setTheme(theme).catch(this.#logFailure);
  }

  #mount(): Sandbox {
    const registry = this.shop.createRegistry();
    grantClipboard(registry);
    grantDownloads(registry);
    grantLinks(registry, { approval: true });
    const sandbox = mountSandbox(byId("stage"), {
      profile: this.profile,
      registry,
      theme: this.theme,
      inlineSources: { images: true, media: true },
      title: "The generated screen",
      approval: { mode: "pause", onApproval: askApproval },
      onCall: (call) => this.#log.call(call),
    });
    byId("path", HTMLInputElement).value = "/";
    sandbox.onNavigate(({ path }) => (byId("path", HTMLInputElement).value = path));
    sandbox.onConsole((line) => this.#log.console(line));
    sandbox.onFault((fault) => this.#onFault(fault));
    sandbox.onSelectionChanged(() => this.#inspector.refresh(true));
    sandbox.onSelectionCleared(() => this.#inspector.clear());
    return sandbox;
  }

  /** A new sandbox has no state or stored data. It is given the last good text first, in case the editor's is broken. */
  async #startAfresh(): Promise<void> {
    const turn = this.#begin();
    this.#sandbox?.destroy();
    this.#sandbox = this.#mount();
    this.#pins.show(this.#sandbox, this.#work);
    this.#inspector.clear();
    button("pick").ariaPressed = "false";
    const { good } = this.#history;
    if (!isSame(good, this.#workspace.files)) await this.#show(good).catch(() => {});
    if (turn === this.#turn) await this.#render();
  }

  /** It is a step like any other, so Undo brings back what was typed. */
  #reset(): Promise<void> {
    this.#streaming.end();
    this.#history.push(this.#workspace.files);
    this.#history.push(this.#work.original);
    this.#workspace.update(this.#work.original);
    return this.#startAfresh();
  }

  #travel(files: Files): Promise<void> {
    this.#workspace.update(files);
    return this.#render();
  }

  /** Whatever was under way is out of date from here on. */
  #begin(): number {
    clearTimeout(this.#timer);
    this.#streaming.end();
    this.#keep();
    setStatus(byId("status"), "busy", "Rendering…");
    return ++this.#turn;
  }

  #renderSoon(): void {
    this.#begin();
    this.#timer = setTimeout(() => this.#render(), TYPING_PAUSE_MS);
  }

  #render(options?: RenderOptions): Promise<void> {
    this.#begin();
    return this.#follow(this.#show(this.#workspace.files, options));
  }

  #programOf(files: Files): { source: SourceInput; filename?: string } {
    const { entry, assets } = this.#work;
    if (assets) return { source: { files: { ...assets, ...files } } };
    return { source: Object.keys(files).length === 1 ? files[entry]! : { files, entry }, filename: entry };
  }

  #show(files: Files, options?: RenderOptions): Promise<RenderResult> {
    const { source, filename } = this.#programOf(files);
    return this.#sandbox.render(source, { ...options, filename });
  }

  /** Shows how a render of the editor's text ended. */
  async #follow(render: Promise<RenderResult>): Promise<void> {
    const turn = ++this.#turn;
    const [history, sandbox, files] = [this.#history, this.#sandbox, this.#workspace.files];
    const { good } = history;
    clearTimeout(this.#timer);
    this.#problems = [];
    this.#keep();
    const settled = (this.#settled = render.catch((error: unknown) => ({ error })));
    const outcome = await settled;
    // This text has rendered even if the person has typed on since, but an Undo since then stands.
    if (!("error" in outcome) && history.good === good && sandbox === this.#sandbox) history.push(files);
    if (turn !== this.#turn) return this.#keep();
    this.#streaming.end();
    this.#keep();
    if ("error" in outcome) {
      this.#addProblems(problemsOf(outcome.error));
      const kept = sandbox.source ? " The last good screen stays." : "";
      await this.#inspector.refresh(false);
      if (turn === this.#turn) setStatus(byId("status"), "failed", `This text does not render.${kept}`);
      return;
    }
    this.#addProblems(outcome.diagnostics);
    showTimings(outcome.timings);
    await this.#inspector.refresh(false);
    if (turn === this.#turn) setStatus(byId("status"), "shown", `Revision ${outcome.revision}`);
  }

  async #afterStop(): Promise<void> {
    const turn = this.#begin();
    await this.#settled;
    if (turn !== this.#turn) return;
    if (!this.#isCurrent()) return this.#render();
    await this.#inspector.refresh(false);
    if (turn === this.#turn) setStatus(byId("status"), "shown", "Stopped. The earlier screen is back.");
  }

  /** The text stays in the editor, as any that does not render. */
  async #afterRollback(crashed: Files): Promise<void> {
    this.#history.rollBack(this.#workspace.filesOf(this.#sandbox.source!));
    this.#keep();
    if (this.#streaming.isOn || !isSame(crashed, this.#workspace.files)) return;
    const turn = ++this.#turn;
    await this.#inspector.refresh(false);
    if (turn === this.#turn) setStatus(byId("status"), "failed", "This text crashed. The last good screen is back.");
  }

  /** Stores the text, and shows what can be done with it. */
  #keep(): void {
    const { files } = this.#workspace;
    this.#work.save(files, this.#history.good);
    enable("undo", !this.#streaming.isOn && this.#history.canUndo(files));
    enable("redo", !this.#streaming.isOn && this.#history.canRedo(files));
  }

  /** Edits every target, as one step of the history. If one is refused, none is changed. */
  async #applyEdit(targets: Target[], edit: Edit): Promise<void> {
    this.#expectCurrent();
    const [turn, sandbox, before] = [this.#turn, this.#sandbox, this.#workspace.files];
    const results: EditResult[] = [];
    try {
      for (const { ref } of targets) {
        // An element goes with one that it lies in.
        if (!results.length || (await sandbox.describeElements([ref]))[0])
          results.push(await sandbox.applyEdit(ref, edit));
      }
    } catch (error) {
      if (results.length && turn === this.#turn) await this.#show(before);
      throw error;
    }
    const last = results.at(-1);
    if (!last || turn !== this.#turn) return;
    this.#workspace.update(this.#workspace.filesOf(last.source));
    const lines = results.map(({ diff }) => changedLines(diff));
    const count = countOf(targets);
    this.#log.add("edit", [...(count > 1 ? [`Changed ${elements(count)}.`] : []), ...lines].join("\n"), "good");
    await this.#follow(Promise.resolve(last));
  }

  async #applyReply(reply: string): Promise<void> {
    this.#expectCurrent();
    const applied = await this.#sandbox.applyReply(reply);
    this.#workspace.update(this.#workspace.filesOf(applied.source));
    this.#log.add("reply", [applied.prose, changedLines(applied.diff)].filter(Boolean).join("\n"), "good");
    await this.#follow(Promise.resolve(applied));
  }

  #expectCurrent(): void {
    if (this.#isCurrent()) return;
    throw new Error(
      "The editor holds text that is not on the screen. Let it render or undo it first, or this edit would replace it.",
    );
  }

  /** Whether positions in the editor are positions in the source that is on the screen. */
  #isCurrent(): boolean {
    const shown = this.#sandbox.source;
    return shown !== null && !this.#streaming.isOn && isSame(this.#workspace.filesOf(shown), this.#workspace.files);
  }

  async #refsAtCursor(): Promise<string[]> {
    const { offset, file } = this.#workspace.cursor;
    return this.#isCurrent() ? (await this.#sandbox.elementsAt(offset, file)).map(({ ref }) => ref) : [];
  }

  async #highlight(focused: boolean): Promise<void> {
    // An element may go, or the sandbox be replaced, between the two calls. There is then nothing to outline.
    await (focused ? this.#refsAtCursor() : Promise.resolve([]))
      .then((refs) => this.#sandbox.highlight(refs))
      .catch(() => {});
  }

  async #selectAtCursor(): Promise<void> {
    const refs = await this.#refsAtCursor();
    await this.#inspector.select(refs.slice(0, 1));
    if (!refs.length) byId("refusal").textContent = "Nothing on the screen comes from the text at the cursor.";
  }

  #onFault({ kind, message, file, range, rolledBack, source }: Fault): void {
    if (rolledBack) void this.#afterRollback(this.#workspace.filesOf(source!));
    const severity = kind === "warning" || kind === "blocked" ? "warning" : "error";
    const label = kind === "unhandledrejection" ? "rejected" : kind;
    this.#log.add(label, range ? `${message} (${file}:${range.start.line})` : message, severity);
    if (range && !this.#problems.some((known) => known.message === message)) {
      this.#addProblems([{ severity, message, file, range }]);
    }
  }

  #addProblems(problems: Problem[]): void {
    this.#problems.push(...problems);
    this.#workspace.setProblems(this.#problems);
  }
}

function problemsOf(error: unknown): Problem[] {
  const data = error instanceof RpcError ? (error.data as { diagnostics?: Problem[] } | undefined) : undefined;
  return data?.diagnostics?.length ? data.diagnostics : [{ severity: "error", message: messageOf(error) }];
}

function showTimings(timings: object): void {
  const item = ([stage, ms]: [string, number]) =>
    make("div", {}, make("dt", {}, stage), make("dd", {}, `${ms.toFixed(ms < 10 ? 1 : 0)} ms`));
  byId("timings").replaceChildren(...Object.entries(timings).map(item));
}

/** A unified diff's added and removed lines, without their indentation. */
function changedLines(diff: string): string {
  const lines = diff.slice(diff.indexOf("\n@@")).split("\n");
  return lines
    .filter((line) => /^[+-]/.test(line))
    .map((line) => `${line[0]} ${line.slice(1).trim()}`)
    .join("\n");
}
