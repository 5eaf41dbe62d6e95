// The Screen view: keeps a sandbox showing whatever the editor holds.
import { grantClipboard, grantDownloads, grantLinks, mountSandbox, RpcError } from "vivarium-oxc";
import type { Edit, Fault, Profile, RenderResult, Sandbox, Source, Theme } from "vivarium-oxc";
import { askApproval } from "./approval.js";
import { button, byId, make, messageOf, onToggle, setStatus } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Log } from "./log.js";
import type { Shop } from "./orders.js";
import { Replay } from "./replay.js";
import { type Problem, Workspace } from "./workspace.js";

const TYPING_PAUSE_MS = 200;

export class Screen {
  readonly #log = new Log(byId("log"));
  readonly #workspace = new Workspace({
    edited: () => this.#renderSoon(),
    moved: (focused) => void this.#highlight(focused),
    run: () => this.#selectAtCursor().catch(this.#logFailure),
  });
  readonly #inspector = new Inspector(this.#workspace, () => this.#sandbox, this.#applyEdit.bind(this));
  readonly #logFailure = (error: unknown) => this.#log.add("host", messageOf(error), "error");
  #sandbox: Sandbox;
  #replay: Replay | undefined;
  #problems: Problem[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts renders. One that a later one has overtaken says nothing. */
  #turn = 0;
  #used = false;

  constructor(
    private readonly profile: Profile,
    private readonly shop: Shop,
    private theme: Theme,
  ) {
    this.#sandbox = this.#mount();
    shop.addEventListener("change", () => this.#sandbox.emit("orders.changed").catch(this.#logFailure));
    onToggle(button("pick"), (on) => this.#sandbox.setSelectionMode(on).catch(this.#logFailure));
    button("select-here").onclick = () => this.#selectAtCursor().catch(this.#logFailure);
    button("restart").onclick = () => this.#restart();
    button("undo").onclick = () => this.#travel(this.#sandbox.undo());
    button("redo").onclick = () => this.#travel(this.#sandbox.redo());
    button("clear-log").onclick = () => this.#log.clear();
    button("stream").onclick = () => this.#control((replay, started) => started || replay.toggle());
    button("step").onclick = () => this.#control((replay) => replay.step());
    button("stop").onclick = () => this.#render();
  }

  get source(): Source {
    return this.#workspace.source;
  }

  open(source: Source, filename: string): void {
    this.#endReplay();
    this.#workspace.load(source, filename);
    this.#log.clear();
    this.#restart();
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
    sandbox.onConsole((line) => this.#log.console(line));
    sandbox.onFault((fault) => this.#onFault(fault));
    sandbox.onSelectionChanged(() => this.#inspector.refresh(true));
    sandbox.onSelectionCleared(() => this.#inspector.clear());
    return sandbox;
  }

  /** A new sandbox has no earlier screen, stored data or revisions to undo. */
  #remount(): void {
    if (this.#used) {
      this.#sandbox.destroy();
      this.#sandbox = this.#mount();
    }
    this.#used = true;
    this.#inspector.clear();
    button("pick").setAttribute("aria-pressed", "false");
  }

  #restart(): void {
    this.#remount();
    void this.#render();
  }

  #renderSoon(): void {
    clearTimeout(this.#timer);
    setStatus(byId("status"), "busy", "Rendering…");
    this.#timer = setTimeout(() => this.#render(), TYPING_PAUSE_MS);
  }

  #render(): Promise<void> {
    this.#endReplay();
    const { source, entry } = this.#workspace;
    setStatus(byId("status"), "busy", "Rendering…");
    return this.#follow(this.#sandbox.render(source, typeof source === "string" ? { filename: entry } : {}));
  }

  /** Shows how a render ended. */
  async #follow(render: Promise<RenderResult>): Promise<void> {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    this.#problems = [];
    const outcome = await render.catch((error: unknown) => ({ error }));
    if (turn !== this.#turn) return;
    this.#endReplay();
    this.#showHistory();
    if ("error" in outcome) {
      this.#addProblems(problemsOf(outcome.error));
      const kept = this.#sandbox.source ? " The last good screen stays." : "";
      return setStatus(byId("status"), "failed", `This text does not render.${kept}`);
    }
    this.#addProblems(outcome.diagnostics);
    showTimings(outcome.timings);
    await this.#inspector.refresh(false);
    if (turn === this.#turn) setStatus(byId("status"), "shown", `Revision ${outcome.revision}`);
  }

  #travel(step: Promise<(RenderResult & { source: Source }) | null>): Promise<void> {
    button("undo").disabled = button("redo").disabled = true;
    return this.#follow(
      step.then((result) => {
        if (!result) throw new Error("There is no such revision.");
        this.#workspace.update(result.source);
        return result;
      }),
    );
  }

  async #applyEdit(ref: string, edit: Edit): Promise<void> {
    if (!this.#isCurrent()) {
      throw new Error(
        "The editor holds text that is not on the screen. Let it render first, or this edit would replace it.",
      );
    }
    const result = await this.#sandbox.applyEdit(ref, edit);
    this.#workspace.update(result.source);
    this.#log.add(
      "edit",
      `${result.count > 1 ? `Changed ${result.count} elements.\n` : ""}${changedLines(result.diff)}`,
      "good",
    );
    await this.#follow(Promise.resolve(result));
  }

  /** Whether positions in the editor are positions in the source that is on the screen. */
  #isCurrent(): boolean {
    const shown = this.#sandbox.source;
    if (!shown || this.#replay) return false;
    const { files, entry } = this.#workspace;
    return Object.entries(typeof shown === "string" ? { [entry]: shown } : shown.files).every(
      ([name, text]) => files[name] === text,
    );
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

  #control(act: (replay: Replay, started: boolean) => unknown): void {
    const started = !this.#replay;
    const replay = this.#replay ?? this.#startReplay();
    act(replay, started);
    button("stream").textContent = replay.playing ? "Pause" : "Resume";
  }

  #startReplay(): Replay {
    const { entry } = this.#workspace;
    const { [entry]: text = "", ...files } = this.#workspace.files;
    const pace = () => Number(byId("pace", HTMLSelectElement).value);
    const replay = new Replay(text, pace, (soFar) => {
      this.#workspace.preview(soFar);
      byId("written", HTMLProgressElement).value = soFar.length / text.length;
    });
    this.#remount();
    this.#replay = replay;
    this.#workspace.setProblems([]);
    this.#workspace.preview("");
    this.#showHistory();
    showTimings({});
    button("stop").disabled = false;
    setStatus(byId("status"), "busy", "Streaming…");
    const onProgress = ({ received, paints }: { received: number; paints: number }) => {
      const percent = Math.floor((received / text.length) * 100);
      if (this.#replay === replay)
        setStatus(byId("status"), "busy", `Streaming: ${percent}% written, paints: ${paints}`);
    };
    const options = {
      filename: entry,
      signal: replay.signal,
      onProgress,
      ...(Object.keys(files).length ? { files } : {}),
    };
    void this.#follow(this.#sandbox.renderStream(replay.chunks(), options));
    return replay;
  }

  #endReplay(): void {
    this.#replay?.stop();
    this.#replay = undefined;
    this.#workspace.endPreview();
    byId("written", HTMLProgressElement).value = 0;
    button("stream").textContent = "Stream";
    button("stop").disabled = true;
  }

  #showHistory(): void {
    button("undo").disabled = !this.#sandbox.canUndo;
    button("redo").disabled = !this.#sandbox.canRedo;
  }

  #onFault({ kind, message, file, range }: Fault): void {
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
