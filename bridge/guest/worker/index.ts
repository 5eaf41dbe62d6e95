// The runtime of a script's worker. The script shares this realm and can tamper with it, so the host trusts nothing
// that it says.
import { findUncloneable } from "../../protocol/cloneable.js";
import {
  type Answer,
  CALL,
  CODEMODE_SET_UP,
  type FromWorker,
  HELD,
  PING,
  READY,
  RETURNED,
  RUN,
  type RunMessage,
  type ScriptError,
  STOP,
  THREW,
  type ToWorker,
} from "../../protocol/script.js";
import { captureConsole, format } from "./console.js";
import { findEntry } from "./entry-point.js";
import { define, globals, removeGlobals } from "./globals.js";
import { type Open, replay, type Turns } from "./replay.js";

declare const importScripts: (url: string) => void;

const load = importScripts;
const { createObjectURL, revokeObjectURL } = URL;
const { setTimeout: setTimer, Blob: ScriptFile } = self;
let port: MessagePort;
let url: string;
let onAnswer: (answer: Answer) => void;
let onStop: () => void;
let onError: (thrown: unknown, line?: number) => void;

onmessage = ({ ports }) => {
  port = ports[0]!;
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if (data[0] === RUN) run(data);
    else if (data[0] === PING) port.postMessage(data);
    else if (data[0] === READY) becomeReady();
    else if (data[0] === STOP) onStop();
    else onAnswer(data);
  };
  port.onmessageerror = () => onError(cloneError("A value from the host"));
  becomeReady();
};
onerror = (message, _url, line, _column, error) => (onError(error ?? message, line), true);
// Not fatal: a script may start a call now and catch its error later.
onunhandledrejection = ({ reason }) => (console.error("Unhandled rejection:", reason), false);
delete (URL as Partial<typeof URL>).createObjectURL;
// Chromium has none here, since this is no secure context to it. Built on getRandomValues, it also replays.
define(crypto, "randomUUID", () =>
  "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) => {
    const random = crypto.getRandomValues(new Uint8Array(1))[0]!;
    return (digit === "x" ? random & 15 : 8 | (random & 3)).toString(16);
  }),
);

function becomeReady(): void {
  if (url) revokeObjectURL(url);
  removeGlobals();
  port.postMessage([READY]);
}

function run([, code, names, { root, values, spread }, maxLogLines, maxLogChars, tape]: RunMessage): void {
  const answers = new Map<number, (answer: Answer) => void>();
  const open: Open = new Map();
  let started = 0;
  let over = false;

  const start = () => (open.set(++started, undefined), started);
  const turns: Turns = tape
    ? replay(tape, open, start, () => started)
    : { ended: (id, tell) => open.delete(id) && tell() };
  const send = (message: FromWorker) => over || port.postMessage(message);
  const sendDropped = captureConsole(send, maxLogLines, maxLogChars);

  /** Sends a message that holds one of the script's values, or throws a CloneError. */
  const sendValue = (message: FromWorker, value: unknown, name: string) => {
    const problem = findUncloneable(value, name, { errors: true });
    if (problem) throw cloneError(`${problem}, which`);
    try {
      send(message);
    } catch {
      throw cloneError(name);
    }
  };
  const end = (type: typeof RETURNED | typeof THREW | typeof HELD, value?: unknown) => {
    sendDropped();
    sendValue([type, value, tape], value, "result");
    over = true;
    open.clear();
  };
  const fail = (thrown: unknown, line?: number) => {
    const { name, message, stack } = Object(thrown) as Partial<Error>;
    end(THREW, {
      name: format(name ?? "Error"),
      message: format(message ?? thrown),
      line: parseInt(format(stack).split(`${url}:`)[1]!) || line,
    } satisfies ScriptError);
  };
  onError = fail;
  onStop = () => end(HELD);
  onAnswer = (answer) => turns.ended(answer[1], () => answers.get(answer[1])!(answer));

  // Any use of it ends the pass. `await` asks every value for `then`, which is not a use.
  const look = (_target: object, key?: unknown) => {
    if (key === "then") return;
    end(HELD);
    throw new Error("Awaiting approval.");
  };
  const placeholder = new Proxy({}, new Proxy({}, { get: () => look }));

  const call = (fn: string, input: unknown) =>
    new Promise((resolve, reject) => {
      const id = start();
      sendValue([CALL, id, fn, input], input, `${fn}: input`);
      // Made now, while the stack still has the script's line.
      const error = new Error();
      answers.set(id, ([type, , value]) => {
        answers.delete(id);
        if (type === HELD) turns.held?.();
        if (type === THREW) reject(Object.assign(error, value));
        else resolve(type === HELD ? placeholder : value);
      });
    });

  const timer =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, ms?: number, ...args: unknown[]) => {
      const id = start();
      const tell = () => {
        if (repeats) wait();
        callback(...args);
      };
      const wait = () => {
        open.set(id, undefined);
        setTimer(() => turns.ended(id, tell), turns.waited?.(id) ? 0 : ms);
      };
      wait();
      return id;
    };
  globals.setTimeout = timer(false);
  globals.setInterval = timer(true);
  globals.clearTimeout = globals.clearInterval = (id: number) => void (answers.has(id) || open.delete(id));

  const main = compileScript(code, values?.[CODEMODE_SET_UP] as string | undefined);

  // Sorted by the host, so a name that is both a leaf and a branch is a function before it gets children.
  const tree = {};
  for (const [name, positional] of names) {
    const path = name.split(".");
    const leaf = path.pop()!;
    let node: Record<string, object> = tree;
    for (const key of path) {
      if (!Object.keys(node).includes(key)) define(node, key, {});
      node = node[key] as typeof node;
    }
    define(node, leaf, (...args: unknown[]) => call(name, positional ? args : args[0]));
  }
  for (const [name, value] of Object.entries({ [root]: tree, ...(spread && tree), ...values })) {
    define(globals, name, value);
  }
  main()
    .then((value) => end(RETURNED, value))
    .catch(fail);
}

/** `setUp` runs ahead of the script, in a scope around it. */
function compileScript(code: string, setUp: string | undefined): () => Promise<unknown> {
  const whole = (body: string) => (setUp ? `const $run = async () => {${body}\n};${setUp}\n;return $run()` : body);
  const entry = findEntry(code, setUp !== undefined, (body) => Boolean(tryToLoad(urlOf(body))));
  const main = entry && tryToLoad((url = urlOf(whole(entry.body))));
  // Left uncaught, a syntax error reaches `onerror`, which alone is told its line in every engine.
  return main ? () => main(entry.finish) : loadBody((url = urlOf(whole(code))));
}

/** The policy allows no eval. Nothing is added above the body, so its lines keep their numbers. */
function urlOf(body: string): string {
  return createObjectURL(new ScriptFile([`$=async function($finish,$entry){${body}\n}`], { type: "text/javascript" }));
}

function loadBody(from: string): (finish?: unknown) => Promise<unknown> {
  // A guess may be compiled after the script's own globals are in place.
  const own = globals.$;
  load(from);
  const main = globals.$ as () => Promise<unknown>;
  if (own === undefined) delete globals.$;
  else globals.$ = own;
  return main;
}

function tryToLoad(from: string): ReturnType<typeof loadBody> | undefined {
  try {
    return loadBody(from);
  } catch {
    return undefined;
  } finally {
    revokeObjectURL(from);
  }
}

function cloneError(what: string): Error {
  return Object.assign(new Error(`${what} cannot be cloned.`), { name: "CloneError" });
}
