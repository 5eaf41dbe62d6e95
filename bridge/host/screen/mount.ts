// `mountSandbox`: joins a frame, its revisions and the host's listeners into the public handle.
import type { Linkable, Source } from "../../../wasm/js/index.js";
import { expectAllowed } from "../../../wasm/js/load.js";
import { ENDPOINT_CLOSED, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError } from "../../protocol/errors.js";
import { type ConsoleLine, type ElementDescriptor, EVENT_PREFIX } from "../../protocol/messages.js";
import { expect, expectShape } from "../expect.js";
import { Listeners } from "../listeners.js";
import { ignore, unlessAborted } from "../tasks.js";
import { Connection, type ConnectionEvents } from "./link/connection.js";
import { watchDepartures } from "./select/departures.js";
import type { Pointing } from "./select/pointing.js";
import { bareFault, hasPlace } from "./faults/bare.js";
import { History } from "./edit/history.js";
import { extras, loadExtras } from "./on-demand.js";
import { expectTheme, resolveOptions } from "./options.js";
import { expectResult, inputOf, isSource } from "./render/program.js";
import { Reruns } from "./render/reruns.js";
import { Revisions, type ShowOptions } from "./render/revisions.js";
import { Turns } from "./render/turns.js";
import type { Fault, Sandbox, SandboxOptions } from "./types.js";
import { fields, readConsoleLine, readFault } from "./link/validate.js";

const MAX_STATE_BYTES = 16_000_000;
/** How long after a first render the extras are fetched unasked, so that a page that goes offline later has them. */
const IDLE_MS = 1000;
const RENDER_OPTIONS = { fresh: "boolean", filename: "string" };
const STREAM_OPTIONS = {
  ...RENDER_OPTIONS,
  signal: "object",
  keepScreen: "boolean",
  snapshots: "boolean",
  files: "object",
  onProgress: "function",
};

/** Adds a sandboxed frame to `container`. It boots at once, and loads the wasm when a source first needs it. */
export function mountSandbox(container: Element, options: SandboxOptions = {}): Sandbox {
  expect(container?.nodeType === 1, "mountSandbox takes the element to put the frame in.");
  const settings = resolveOptions(options);
  const faults = new Listeners<[Fault]>();
  const lines = new Listeners<[ConsoleLine]>();
  const picks = new Listeners<[ElementDescriptor, ElementDescriptor[]]>();
  const clears = new Listeners<[]>();
  const turns = new Turns();
  const history = new History();
  const revisions = new Revisions(settings, () => connection);
  const reruns = new Reruns({ revisions, turns, show, report });
  const life = new AbortController();
  let pointing: Pointing | undefined;
  /** A fault is reported once it has been traced. */
  let reporting: Promise<void> | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;

  const events: ConnectionEvents = {
    call: (name, params, revision) => revisions.call(name, params, revision),
    notified(name, params) {
      if (name === "console") lines.emit(readConsoleLine(params));
      else if (name === "fault") reporting = Promise.allSettled([reporting, reportFault(params)]).then(ignore);
      else if (name === "restart") reruns.reload(params ?? revisions.current?.id);
      else {
        const all = pointing?.readPicks(params);
        if (all?.length) picks.emit(all.at(-1)!, all);
        else if (all) clears.emit();
      }
    },
    lost(kind, message) {
      turns.abort(connection.closed!);
      const { watchdog } = settings;
      if (kind === "unresponsive" && (!watchdog || watchdog.restore !== false)) reruns.restore();
      revisions.drop(true);
      reconnect();
      report(kind, message);
    },
  };

  let connection = new Connection(container, settings, events);
  const stopWatching = watchDepartures(container.ownerDocument, () => connection);

  function reconnect(): void {
    connection = new Connection(container, settings, events);
    pointing?.resume();
  }

  function report(kind: Fault["kind"], message: string): void {
    faults.emit({ kind, message, stack: message, count: 1 });
  }

  async function reportFault(params: unknown): Promise<void> {
    if (faults.isEmpty) return;
    const fault = readFault(params);
    const program = hasPlace(fault) ? revisions.get(fault.revision) : undefined;
    if (program && !extras) void connection.waitFor(loadExtras()).catch(ignore);
    faults.emit((program && (await revisions.trace("locateFault", fault, program.result))) ?? bareFault(fault));
  }

  async function loadPointing(): Promise<Pointing> {
    const { createPointing } = await loadExtras();
    return (pointing ??= createPointing(() => connection, revisions));
  }

  const onDemand = <Name extends keyof Pointing & keyof Sandbox>(name: Name) =>
    ((...args: unknown[]) => {
      const call = async (): Promise<unknown> => Reflect.apply((pointing ?? (await loadPointing()))[name], null, args);
      return unlessAborted(call(), life.signal);
    }) as Sandbox[Name];

  /** A frame that could not boot is tried again: its container may be in the document by now. */
  function revive(): void {
    life.signal.throwIfAborted();
    if (connection.closed) reconnect();
  }

  async function show(input: Source | Linkable, filename: string | undefined, how: ShowOptions, signal: AbortSignal) {
    const started = performance.now();
    revive();
    const linked = isSource(input) ? await revisions.link(input, filename, signal) : { result: input, ms: 0 };
    return revisions.show(linked, how, signal, started);
  }

  function remember<T>(rendered: T): T {
    const { current } = revisions;
    if (current) history.push(inputOf(current));
    idle ??= setTimeout(() => loadExtras().then((more) => more.warmMatching(revisions.linker), ignore), IDLE_MS);
    return rendered;
  }

  const travel = (by: -1 | 1) =>
    turns.queue(async (signal) => {
      life.signal.throwIfAborted();
      const step = history.peek(by);
      if (!step) return null;
      const rendered = await show(step.source, step.filename, {}, signal);
      history.move(by);
      return { ...rendered, source: step.source };
    });

  return {
    get iframe() {
      return connection.iframe;
    },
    get source() {
      return revisions.current?.result.source ?? null;
    },
    get canUndo() {
      return !!history.peek(-1);
    },
    get canRedo() {
      return !!history.peek(1);
    },

    async whenReady() {
      await unlessAborted(connection.ready, life.signal);
      if (!(settings.wasm instanceof WebAssembly.Module)) await unlessAborted(expectAllowed(), life.signal);
    },
    destroy() {
      const destroyed = new RpcError(ENDPOINT_CLOSED, "The sandbox has been destroyed.");
      life.abort(destroyed);
      reruns.end();
      clearTimeout(idle);
      stopWatching();
      turns.abort(destroyed);
      connection.close(destroyed);
      revisions.drop(true);
      for (const listeners of [faults, lines, picks, clears]) listeners.clear();
    },

    render: (input, renderOptions = {}) =>
      rejectOnThrow(() => {
        expectShape(renderOptions, "the options of render", RENDER_OPTIONS);
        const { filename, fresh } = renderOptions;
        // The host may go on to change its object.
        const copy = isSource(input) ? structuredClone(input) : input;
        if (!isSource(copy)) expectResult(copy, settings.profile?.name ?? null);
        return turns.overtake(async (signal) => remember(await show(copy, filename, { fresh }, signal)));
      }),
    renderStream: (chunks, streamOptions = {}) =>
      rejectOnThrow(() => {
        expectShape(streamOptions, "the options of renderStream", STREAM_OPTIONS);
        expect(
          ["getReader", Symbol.asyncIterator, Symbol.iterator].some((way) => Object(chunks)[way]),
          "renderStream takes an async iterable or a ReadableStream, of text or of bytes.",
        );
        const input = loadExtras().then(({ Gatherer }) => new Gatherer(chunks, streamOptions.snapshots));
        input.catch(ignore);
        const draw = async (turn: AbortSignal) => {
          const signal = streamOptions.signal ? AbortSignal.any([turn, streamOptions.signal]) : turn;
          try {
            revive();
            // The wasm loads meanwhile. The stream reports a failure of it.
            revisions.loadLinker().catch(ignore);
            const gatherer = await unlessAborted(input, signal);
            return remember(await extras!.drawStream(revisions, gatherer, streamOptions, signal));
          } finally {
            if (revisions.draft) await connection.ask("rewind").catch(ignore);
            revisions.drop();
          }
        };
        return turns.overtake(draw, () => void input.then((gatherer) => gatherer.stop(), ignore));
      }),
    requestUnmount: () =>
      turns.overtake(async () => {
        const { state } = fields(await connection.ask("unmount").finally(() => revisions.drop(true)));
        if (state === undefined) return {};
        if ((await loadExtras()).measure(state, MAX_STATE_BYTES) <= MAX_STATE_BYTES) return { state };
        throw new RpcError(INVALID_PARAMS, `The screen's state is over ${MAX_STATE_BYTES} bytes.`);
      }),
    applyEdit: (target, edit) =>
      turns.queue(async (signal) => {
        const splicing = loadPointing().then(({ spliceEdit }) => spliceEdit(target, edit));
        const { edited, filename } = await unlessAborted(splicing, signal);
        const { source, diff, count } = edited;
        return remember({ ...(await show(source, filename, { matching: edited }, signal)), source, diff, count });
      }),
    undo: () => travel(-1),
    redo: () => travel(1),
    async settled(limits) {
      const { settle } = await loadExtras();
      life.signal.throwIfAborted();
      const rest = (wait: { ms: number; withinMs: number }) => connection.send("rest", wait);
      const outcome = await settle(rest, () => revisions.current?.calls, limits);
      await reporting;
      return outcome;
    },
    async emit(name, payload) {
      life.signal.throwIfAborted();
      if (!settings.registry.hasEvent(name))
        throw new RpcError(METHOD_NOT_FOUND, `The event "${name}" is not granted.`);
      await connection.notify(EVENT_PREFIX + name, payload);
    },
    async setTheme(theme) {
      expectTheme(theme);
      await connection.ask("theme", (settings.theme = theme));
    },

    listIds: onDemand("listIds"),
    describeElements: onDemand("describeElements"),
    elementsAt: onDemand("elementsAt"),
    createEditContext: onDemand("createEditContext"),
    setSelectionMode: onDemand("setSelectionMode"),
    select: onDemand("select"),
    highlight: onDemand("highlight"),
    getSelection: onDemand("getSelection"),

    onSelectionChanged: picks.add,
    onSelectionCleared: clears.add,
    onFault: faults.add,
    onConsole: lines.add,
  };
}

/** An `async` function would wrap the promise, and hide that an overtaken one need not be handled. */
function rejectOnThrow<T>(start: () => Promise<T>): Promise<T> {
  try {
    return start();
  } catch (error) {
    return Promise.reject(error as Error);
  }
}
