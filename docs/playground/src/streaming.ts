// The controls that replay the editor's text as a stream.
import type { RenderResult, Sandbox } from "vivarium-oxc";
import { action, button, byId, enable, setStatus } from "./dom.js";
import { Replay } from "./replay.js";
import type { Workspace } from "./workspace.js";

interface Listeners {
  started(stream: Promise<RenderResult>): void;
  /** The person has pressed Stop. */
  stopped(): void;
}

export class Streaming {
  #replay: Replay | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly sandbox: () => Sandbox,
    private readonly listeners: Listeners,
  ) {
    action("stream", () => this.#control((replay, started) => started || replay.toggle()));
    action("step", () => this.#control((replay) => replay.step()));
    action("stop", () => {
      this.end();
      listeners.stopped();
    });
  }

  get isOn(): boolean {
    return !!this.#replay;
  }

  /** If the stream is unfinished, the sandbox brings back the screen from before it, with its state. */
  end(): void {
    this.#replay?.stop();
    this.#replay = undefined;
    this.workspace.endPreview();
    byId("written", HTMLProgressElement).value = 0;
    button("stream").textContent = "Stream";
    enable("stop", false);
  }

  #control(act: (replay: Replay, started: boolean) => unknown): void {
    const started = !this.#replay;
    const replay = this.#replay ?? this.#start();
    act(replay, started);
    button("stream").textContent = replay.playing ? "Pause" : "Resume";
  }

  #start(): Replay {
    const { entry } = this.workspace;
    const { [entry]: text = "", ...files } = this.workspace.files;
    const pace = () => Number(byId("pace", HTMLSelectElement).value);
    const replay = (this.#replay = new Replay(text, pace, (soFar) => {
      this.workspace.preview(soFar);
      byId("written", HTMLProgressElement).value = soFar.length / text.length;
    }));
    this.workspace.preview("");
    enable("stop", true);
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
    this.listeners.started(this.sandbox().renderStream(replay.chunks(), options));
    return replay;
  }
}
