// Sound stops with the code that started it.
import { caller, wrap } from "./caller.js";
import type { Owner } from "./owner.js";

/** The contexts that generated code made, each with the owner that last used it. */
const contexts = new WeakMap<BaseAudioContext, Owner>();

export function trackAudio(): void {
  for (const name of ["AudioContext", "webkitAudioContext"] as "AudioContext"[]) {
    if (!self[name]) continue;
    self[name] = new Proxy(self[name], {
      construct(Context, args, newTarget) {
        const context = Reflect.construct(Context, args, newTarget) as AudioContext;
        const owner = caller();
        if (owner) own(context, owner);
        else if (owner === null) void context.close();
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
          const owner = caller();
          start.apply(this, args);
          if (owner === undefined) return;
          if (!owner || owner.partial) return this.stop();
          const context = this.context as AudioContext;
          if (contexts.get(context)?.hasEnded) {
            own(context, owner);
            context.resume().catch(() => {});
          }
          this.addEventListener("ended", owner.defer(this.stop.bind(this)));
        },
    );
  }

  wrap(
    HTMLMediaElement.prototype,
    "play",
    (play) =>
      function (this: HTMLMediaElement) {
        const owner = caller();
        if (owner === null || owner?.partial) return Promise.resolve();
        owner?.deferFor(this, pauseUnlessShown);
        return play.call(this);
      },
  );

  wrap(self.speechSynthesis, "speak", (speak) => (utterance: SpeechSynthesisUtterance) => {
    const owner = caller();
    if (owner === null || owner?.partial) return;
    owner?.defer(() => speechSynthesis.cancel());
    speak.call(speechSynthesis, utterance);
  });
}

const pauseUnlessShown = (media: HTMLMediaElement) => void (media.isConnected || media.pause());

/** A context in a ref outlives an edit, so then it only sleeps, until the next sound. */
function own(context: AudioContext, owner: Owner): void {
  contexts.set(context, owner);
  owner.defer(() => {
    if (context.state !== "closed" && contexts.get(context) === owner)
      (owner.isInherited ? context.suspend() : context.close()).catch(() => {});
  });
}
