// A replaced screen falls silent.
import type { Revision } from "../render/revision.js";
import { caller, wrap } from "./owner.js";

/** The contexts that generated code made, each with the revision that last used it. */
const contexts = new WeakMap<BaseAudioContext, Revision>();

export function trackAudio(): void {
  for (const name of ["AudioContext", "webkitAudioContext"] as "AudioContext"[]) {
    if (!self[name]) continue;
    self[name] = new Proxy(self[name], {
      construct(Context, args, newTarget) {
        const context = Reflect.construct(Context, args, newTarget) as AudioContext;
        const revision = caller();
        if (revision) own(context, revision);
        else if (revision === null) void context.close();
        return context;
      },
    });
  }

  // A buffer source has a `start` of its own.
  for (const Source of [self.AudioScheduledSourceNode, self.AudioBufferSourceNode]) {
    wrap(
      Source?.prototype,
      "start",
      (start) =>
        function (this: AudioScheduledSourceNode, ...args: [number?]) {
          const revision = caller();
          start.apply(this, args);
          if (revision === undefined) return;
          if (!revision || revision.partial) return this.stop();
          const context = this.context as AudioContext;
          if (contexts.get(context)?.phase === "closed") {
            own(context, revision);
            context.resume().catch(() => {});
          }
          this.addEventListener("ended", revision.defer(this.stop.bind(this)));
        },
    );
  }

  wrap(
    HTMLMediaElement.prototype,
    "play",
    (play) =>
      function (this: HTMLMediaElement) {
        const revision = caller();
        if (revision === null || revision?.partial) return Promise.resolve();
        const media = new WeakRef(this);
        revision?.defer(() => media.deref()?.isConnected || media.deref()?.pause());
        return play.call(this);
      },
  );

  wrap(self.speechSynthesis, "speak", (speak) => (utterance: SpeechSynthesisUtterance) => {
    const revision = caller();
    if (revision === null || revision?.partial) return;
    revision?.defer(() => speechSynthesis.cancel());
    speak.call(speechSynthesis, utterance);
  });
}

/** A context in a ref outlives an edit, so then it only sleeps, until the next sound. */
function own(context: AudioContext, revision: Revision): void {
  contexts.set(context, revision);
  revision.defer(() => {
    if (context.state !== "closed") (revision.isInherited ? context.suspend() : context.close()).catch(() => {});
  });
}
