// Keeps a sandbox's frame, and hands out the workers that run in it.
import relay from "embed:../../guest/worker/relay.ts";
import runtime from "embed:../../guest/worker/index.ts";
import { READY, type ToRelay } from "../../protocol/script.js";
import { expect } from "../expect.js";
import { openFrame } from "../frame/open.js";
import { ignore } from "../tasks.js";
import type { SandboxOptions } from "./types.js";

/** How long a used worker has to show that its last script has stopped. */
const REUSE_MS = 250;
/** How long the frame has to answer before it counts as dead. */
const PROBE_MS = 3000;

export interface ScriptWorker {
  port: MessagePort;
  frame: Frame;
  id: number;
}

interface Frame {
  iframe: HTMLIFrameElement;
  port: Promise<MessagePort>;
  relay?: MessagePort;
  close(): void;
  /** Rejects the worker that is starting. */
  onLost?(error: Error): void;
  onAlive?(): void;
  probing?: Promise<boolean> | undefined;
}

export type Workers = ReturnType<typeof createWorkers>;

export function createWorkers(options: SandboxOptions, disposed: AbortSignal) {
  const { warm, workerPerRun = true, bootTimeoutMs = 10_000 } = options;
  let frame: Frame | undefined;
  let spare: Promise<ScriptWorker> | undefined;
  let ids = 0;

  const drop = (which: Frame | undefined, cause: string) => {
    if (which === frame) frame = spare = undefined;
    which?.close();
    which?.onLost?.(new Error(`The sandbox's worker did not start: ${cause}.`));
  };
  const isAlive = (which: Frame) => which === frame && which.iframe.isConnected;
  const tell = (to: Frame, message: ToRelay, ports: MessagePort[] = []) => to.relay?.postMessage(message, ports);
  const stop = (worker: ScriptWorker) => {
    worker.port.close();
    tell(worker.frame, [worker.id]);
  };

  /** Tells a silent worker from a dead frame, and drops the frame if it is dead. */
  const probe = (which: Frame) =>
    (which.probing ??= new Promise<boolean>((resolve) => {
      const timer = setTimeout(() => (drop(which, "the frame died"), resolve(false)), PROBE_MS);
      which.onAlive = () => (clearTimeout(timer), resolve(true));
      which.port.then(() => tell(which, [0]), ignore);
    }).finally(() => (which.probing = undefined)));

  const open = (): Frame => {
    expect(globalThis.document, "A sandbox needs a browser page.");
    const opened: Frame = openFrame({
      container: options.container ?? document.body ?? document.documentElement,
      frame: options.frame,
      runtime: relay,
      timeoutMs: bootTimeoutMs,
      onLost: () => drop(opened, "the frame was lost"),
      // It may share the process of a screen that has hung.
      onHang: () => void probe(opened),
    });
    opened.iframe.style.display = "none";
    return opened;
  };

  /** Waits until the worker says that it is ready. */
  const greet = (worker: ScriptWorker, ms: number) =>
    new Promise<ScriptWorker>((resolve, reject) => {
      const timer = setTimeout(() => fail(new Error(`The sandbox's worker did not start in ${ms} ms.`)), ms);
      const fail = (worker.frame.onLost = (error) => (clearTimeout(timer), reject(error)));
      worker.port.onmessage = ({ data }) => data?.[0] === READY && (clearTimeout(timer), resolve(worker));
    });

  const start = async (): Promise<ScriptWorker> => {
    disposed.throwIfAborted();
    const home = (frame ??= open());
    const hadBooted = home.relay;
    try {
      home.relay = await home.port;
      home.relay.onmessage = ({ data: failed }) =>
        failed
          ? drop(home, "CSP must allow blob: in worker-src; WebKit also refuses COEP require-corp")
          : home.onAlive?.();
      const { port1, port2 } = new MessageChannel();
      tell(home, [++ids, runtime], [port2]);
      return await greet({ port: port1, frame: home, id: ids }, Math.min(bootTimeoutMs, 2 ** 31 - 1));
    } catch (error) {
      drop(home, "");
      // A frame whose process was killed while it was idle says nothing, so a second try gets a new one.
      if (hadBooted) return prepare();
      throw error;
    }
  };

  /** The worker for the next run, which stays the next until it is taken. */
  const prepare = (): Promise<ScriptWorker> => {
    if (frame?.relay && !isAlive(frame)) drop(frame, "the frame was removed");
    return (spare ??= start());
  };
  const warmUp = () => warm && !disposed.aborted && prepare().catch(() => {});

  disposed.addEventListener("abort", () => drop(frame, "the sandbox was disposed"));
  return {
    prepare,
    warmUp,
    isAlive,
    state: () => (!frame ? "idle" : frame.relay ? "ready" : "booting"),
    take() {
      spare = undefined;
    },
    /** A worker is `clean` if its script returned, and it was not set up for replay. */
    release(worker: ScriptWorker, clean: boolean) {
      if (clean && !workerPerRun && isAlive(worker.frame)) {
        worker.port.postMessage([READY]);
        spare = greet(worker, REUSE_MS).catch(() => (stop(worker), start()));
        spare.catch(() => {});
      } else {
        stop(worker);
        void warmUp();
      }
    },
    probe,
  };
}
