import { messageOf } from "../../protocol/errors.js";
import { expect, expectShape } from "../expect.js";
import { Refusal } from "../policy.js";
import { DEFAULT_CAPS, resolveCaps } from "../rules.js";
import { unlessAborted } from "../tasks.js";
import { runPass } from "./pass.js";
import { settle, type TakeTurn } from "./resume.js";
import { failed, type Hooks, limited, newRun, noteApproval, readHooks, readOptions, report, type Run } from "./run.js";
import type { Outcome, Sandbox, SandboxOptions } from "./types.js";
import { eraseTypes } from "./typescript.js";
import { createWorkers } from "./workers.js";

/** Each sandbox's way to run a pass, by its `run`, for restoring a saved run. */
export const drivers = /* @__PURE__ */ new WeakMap<Sandbox["run"], [TakeTurn, disposed: AbortSignal]>();

/** A place to run model-written scripts: a worker inside an opaque frame, with no network, DOM or storage. */
export function createSandbox(options: SandboxOptions = {}): Sandbox {
  expectOptions(options);
  const { transformer } = options;
  const caps = resolveCaps(DEFAULT_CAPS, options.caps);
  const controller = new AbortController();
  const disposed = controller.signal;
  const workers = createWorkers(options, disposed);
  let queue: Promise<unknown> = Promise.resolve();
  let running = false;

  async function takeTurn(run: Run, hooks: Hooks): Promise<Outcome | undefined> {
    const wait = <T>(work: T | Promise<T>) => unlessAborted(work, hooks.signal);
    const before = queue;
    let leave!: () => void;
    const left = new Promise<void>((resolve) => (leave = resolve));
    queue = before.then(() => left);
    try {
      await wait(before);
      if (transformer && !run.pass) {
        const { ok, code, diagnostics } = eraseTypes(await wait(transformer), run.code);
        if (!ok) return failed("SyntaxError", diagnostics[0]!.message, diagnostics[0]!.range?.start.line);
        run.code = code!;
      }
      const worker = await wait(workers.prepare());
      hooks.signal.throwIfAborted();
      workers.take();
      running = true;
      const outcome = await runPass(run, hooks, workers, worker);
      running = false;
      const silent = outcome?.status === "limit" && (outcome.limit === "busy" || outcome.limit === "timeout");
      if (!silent || (await wait(workers.probe(worker.frame)))) return outcome;
      return limited("crash", "The sandbox died. The script may have run out of memory.");
    } catch (thrown) {
      return hooks.signal.aborted ? { status: "aborted" } : failed("SandboxUnavailable", messageOf(thrown));
    } finally {
      leave();
    }
  }

  const ready = () =>
    workers.prepare().then(
      () => {},
      (thrown) => Promise.reject(new Refusal("SandboxUnavailable", messageOf(thrown))),
    );
  const sandbox: Sandbox = {
    get state() {
      return disposed.aborted ? "disposed" : running ? "running" : workers.state();
    },
    ready: Object.assign(ready, {
      // oxlint-disable-next-line unicorn/no-thenable
      then: (onReady, onFailure) => ready().then(onReady, onFailure),
      catch: (onFailure) => ready().catch(onFailure),
    } as Pick<Promise<void>, "then" | "catch">),
    async run(given) {
      const run = newRun(caps);
      let hooks: Hooks;
      try {
        readOptions(run, given);
        hooks = readHooks(given, disposed);
        noteApproval(run, hooks);
      } catch (thrown) {
        return { ...report(run), ...failed(thrown instanceof Refusal ? thrown.name : "InvalidRun", messageOf(thrown)) };
      }
      if (disposed.aborted) return { ...report(run), ...failed("SandboxUnavailable", messageOf(disposed.reason)) };
      return settle(run, hooks, takeTurn, await takeTurn(run, hooks));
    },
    dispose: () => controller.abort(new DOMException("The sandbox was disposed.", "AbortError")),
  };
  drivers.set(sandbox.run, [takeTurn, disposed]);
  void workers.warmUp();
  return sandbox;
}

function expectOptions(options: SandboxOptions): void {
  expectShape(options, "createSandbox's options", {
    frame: "",
    caps: "",
    warm: "boolean",
    workerPerRun: "boolean",
    bootTimeoutMs: "number",
    container: "object",
    transformer: "object",
  });
  const { frame = { srcdoc: true }, bootTimeoutMs = 1, container } = options;
  expectShape(frame, "frame", { srcdoc: "boolean", url: "" });
  const { srcdoc, url } = frame as { srcdoc?: boolean; url?: unknown };
  expect(!srcdoc !== !url, "frame must be { srcdoc: true } or { url }.");
  expect(bootTimeoutMs > 0, "bootTimeoutMs must be more than 0.");
  expect(container === undefined || container?.nodeType === 1, "container must be an element.");
}
