// Runs a script once in a worker, checks all that the worker says, and keeps the clocks.
import { messageOf } from "../../protocol/errors.js";
import {
  CALL,
  DROPPED,
  HELD,
  LOG,
  PING,
  RETURNED,
  RUN,
  type ScriptError,
  type Tape,
  THREW,
  type ToWorker,
} from "../../protocol/script.js";
import { expect } from "../expect.js";
import { expectCloneable, expectSize, Refusal } from "../policy.js";
import { notify } from "../tasks.js";
import { createCalls } from "./calls.js";
import { failed, heldCalls, type Hooks, limited, type Run } from "./run.js";
import type { LogLine, Outcome } from "./types.js";
import type { ScriptWorker, Workers } from "./workers.js";

const TICK_MS = 50;
/** Room on the tape beyond `maxOutputBytes`: enough to read the clock in every millisecond of several minutes. */
const TAPE_BYTES = 8_000_000;

/** Resolves to how the run ended, or to undefined if calls await approval. */
export function runPass(run: Run, hooks: Hooks, workers: Workers, worker: ScriptWorker): Promise<Outcome | undefined> {
  const { caps, logs: earlierLogs } = run;
  const { port, frame } = worker;
  const { table, onLog } = hooks;
  const collects = hooks.approval.mode === "collect";
  const controller = new AbortController();
  const { signal } = controller;
  let resolve: (outcome: Outcome | undefined) => void;
  /** What the script came to, once it has stopped. */
  let ending: Outcome | undefined;
  let released = false;
  let counted = performance.now();
  let asking = false;
  let pingedAt = 0;
  let missedTicks = 0;
  let logChars = 0;
  let refusedLogs = 0;
  /** What the messages behind a slow one wait for. */
  let backlog: Promise<unknown> | undefined;

  const send = (message: ToWorker) => released || port.postMessage(message);
  const release = (clean: boolean) => {
    if (released) return;
    released = true;
    port.onmessage = port.onmessageerror = null;
    workers.release(worker, clean);
  };
  const count = () => {
    const now = performance.now();
    if (!asking) run.ms += now - counted;
    counted = now;
  };
  const end = (outcome?: Outcome) => {
    if (signal.aborted) return;
    count();
    clearInterval(ticker);
    release(false);
    controller.abort();
    calls.abandon();
    resolve(outcome);
  };
  const onChange = () => {
    if (signal.aborted) return;
    count();
    asking = calls.isAsking();
    if (ending && !calls.mustWait()) end(heldCalls(run).length ? undefined : ending);
  };
  const isLate = () => {
    count();
    if (run.ms > caps.timeoutMs) end(limited("timeout", `The script ran for over ${caps.timeoutMs} ms (timeoutMs).`));
    return signal.aborted;
  };
  const calls = createCalls(run, hooks, { signal, end, onChange, answer: send });

  // Only a worker that returns to its event loop can answer a ping, so a long sleep is not a busy loop.
  const tick = () => {
    if (isLate() || released) return;
    if (!workers.isAlive(frame)) return end(limited("crash", "The sandbox's frame was removed, reloaded or hung."));
    if (!pingedAt) {
      pingedAt = counted;
      missedTicks = 0;
      send([PING]);
    } else if (++missedTicks > 2 && counted - pingedAt > caps.busyMs) {
      // Ticks count as well as time: if it was this page that stalled, the answer is waiting in its queue.
      end(limited("busy", `The script computed for over ${caps.busyMs} ms without yielding (busyMs).`));
    }
  };
  const ticker = setInterval(tick, Math.min(TICK_MS, caps.busyMs / 4));

  const log = (level: string, text: string) => {
    const { logs } = run;
    if (logs.length >= caps.maxLogLines || logChars >= caps.maxLogChars) {
      run.logsDropped = ++refusedLogs;
      return;
    }
    const line: LogLine = {
      level: /^(info|warn|error|debug)$/.test(level) ? (level as LogLine["level"]) : "log",
      text: text.slice(0, caps.maxLogChars - logChars),
      at: run.ms,
    };
    // A replay prints its earlier lines again, and the host has heard those.
    const heard = earlierLogs.findIndex((old) => old.text === line.text && old.level === line.level);
    logChars += line.text.length;
    logs.push(heard < 0 ? line : earlierLogs.splice(heard, 1)[0]!);
    if (heard < 0) void notify(onLog, { ...line });
  };

  const receive = (data: unknown[]) => {
    if (released || isLate()) return;
    const [type, first, second, third] = data;
    if (type === PING) {
      pingedAt = 0;
    } else if (type === CALL && typeof first === "number" && typeof second === "string" && second.length < 1000) {
      return calls.receive(first, second, third);
    } else if (type === LOG && typeof first === "string" && typeof second === "string") {
      log(first, second);
    } else if (type === DROPPED && Number.isSafeInteger(first)) {
      run.logsDropped = refusedLogs + Math.max(first as number, 0);
    } else {
      expect(type === RETURNED || type === THREW || (type === HELD && heldCalls(run).length), "it is unknown");
      ending = type === THREW ? scriptError(first as ScriptError, run, table.names()) : returned(first, run);
      if (collects) {
        const maxOutputBytes = caps.maxOutputBytes + TAPE_BYTES;
        expectSize(second, "The record of times and random values", { ...caps, maxOutputBytes }, "output");
        expectCloneable(second, "tape");
        run.tape = second as Tape;
      }
      release(type === RETURNED && !collects);
      onChange();
    }
  };
  const refuse = (thrown: unknown) =>
    end(
      thrown instanceof Refusal && thrown.limit
        ? limited(thrown.limit, thrown.message)
        : limited("crash", `The worker sent a bad message: ${messageOf(thrown)}`),
    );

  return new Promise((settle) => {
    resolve = settle;
    run.pass++;
    run.logs = [];
    run.logsDropped = 0;
    hooks.signal.addEventListener("abort", () => end({ status: "aborted" }), { signal });
    port.onmessageerror = () => end(failed("CloneError", "The script sent a value that this page cannot read."));
    port.onmessage = ({ data }) => {
      try {
        // A call whose check is slow must not make the worker look busy.
        if (data[0] === PING) receive(data);
        else backlog = (backlog ? backlog.then(() => receive(data)) : receive(data))?.catch(refuse);
      } catch (thrown) {
        refuse(thrown);
      }
    };
    const names = table.names().map((name): [string, boolean | undefined] => [name, table.find(name)?.positional]);
    const tape = collects ? (run.tape ?? {}) : undefined;
    send([RUN, run.code, names, run.scope, caps.maxLogLines, caps.maxLogChars, tape]);
  });
}

function returned(value: unknown, run: Run): Outcome {
  expectSize(value, "The script's result", run.caps, "output");
  expectCloneable(value, "result", { errors: true });
  return { status: "ok", value: value ?? null };
}

function scriptError({ name, message, line }: ScriptError, { code, scope }: Run, names: string[]): Outcome {
  expect(typeof name === "string" && typeof message === "string", "an error needs a name and a message");
  const lines = code.split("\n");
  // An unclosed bracket is noticed on the line after the last.
  const at = Number.isInteger(line) && line! > 0 ? Math.min(line!, lines.length) : undefined;
  // Chromium starts a syntax error with how the script was loaded.
  const text = message.slice(0, 10_000).replace(/^Failed to execute 'importScripts'.*?: /, "");
  if (name === "TypeError") {
    // The tree holds only real names, so the engine trips over a made-up one. A model needs to hear what there is.
    const calls = `${text}\n${lines[at! - 1]}`.matchAll(/(?<![\w$.])([\w$]+)\.([\w$.]+)(\(| is not a function)/g);
    for (const [, root, path] of calls) {
      if (root !== scope.root || names.includes(path!)) continue;
      const known = names.slice(0, 50).join(", ") || "none";
      return failed("UnknownFunction", `There is no function "${path}". There are: ${known}.`, at);
    }
  }
  return failed(name.slice(0, 100), text, at);
}
