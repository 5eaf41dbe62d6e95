// `mountSandbox`: joins a frame, its revisions and the host's listeners into the public handle.
import type { Linkable, Source } from "../../../wasm/js/index.js";
import { ENDPOINT_CLOSED, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError } from "../../protocol/errors.js";
import { measure } from "../../protocol/measure.js";
import { type ConsoleLine, type ElementDescriptor, EVENT_PREFIX, SELECTION_COUNT } from "../../protocol/messages.js";
import { expect, expectShape } from "../expect.js";
import { unlessAborted } from "../policy.js";
import { Gatherer } from "./chunks.js";
import { Connection, type ConnectionEvents } from "./connection.js";
import { assembleContext, expectLive, expectTargets, inspect } from "./context.js";
import { spliceEdit } from "./edit.js";
import { bareFault, hasPlace, locateFault } from "./faults.js";
import { History } from "./history.js";
import { Listeners } from "./listeners.js";
import { expectTheme, resolveOptions } from "./options.js";
import { expectWasmAllowed } from "./preload.js";
import { expectResult, inputOf, isSource } from "./program.js";
import { Revisions, type ShowOptions } from "./revisions.js";
import { drawStream } from "./stream.js";
import { Turns } from "./turns.js";
import type { Fault, Sandbox, SandboxOptions } from "./types.js";
import { fields, list, readConsoleLine, readDescriptor, readEach, readFault, readSummaries } from "./validate.js";

const MAX_STATE_BYTES = 16_000_000;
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
  let isSelecting = false;
  let destroyed: RpcError | undefined;

  const events: ConnectionEvents = {
    call: (name, params, revision) => revisions.call(name, params, revision),
    notified(name, params) {
      if (name === "console") lines.emit(readConsoleLine(params));
      else if (name === "fault") void reportFault(params);
      else if (isSelecting) {
        const all = list(params, SELECTION_COUNT).map(readDescriptor);
        if (all.length) picks.emit(all.at(-1)!, all);
        else clears.emit();
      }
    },
    lost(kind, message) {
      turns.abort(connection.closed!);
      revisions.drop(true);
      connection = connect();
      faults.emit({ kind, message, stack: message, count: 1 });
    },
  };

  const connect = () => {
    const opened = new Connection(container, settings, events);
    if (isSelecting) opened.tell("selectionMode", true);
    return opened;
  };
  let connection = connect();

  async function reportFault(params: unknown): Promise<void> {
    if (faults.isEmpty) return;
    const fault = readFault(params);
    const program = hasPlace(fault) ? revisions.get(fault.revision) : undefined;
    const transformer =
      program && (revisions.transformer.loaded ?? (await revisions.transformer.get().catch(() => undefined)));
    faults.emit(transformer ? locateFault(fault, program.result, transformer) : bareFault(fault));
  }

  /** A frame that could not boot is tried again: its container may be in the document by now. */
  function revive(): void {
    if (destroyed) throw destroyed;
    if (connection.closed) connection = connect();
  }

  async function show(input: Source | Linkable, filename: string | undefined, how: ShowOptions, signal: AbortSignal) {
    const started = performance.now();
    revive();
    const result = isSource(input) ? await revisions.link(input, filename, signal) : input;
    return revisions.show(result, how, signal, started);
  }

  function remember<T>(rendered: T): T {
    const { current } = revisions;
    if (current) history.push(inputOf(current));
    return rendered;
  }

  const travel = (by: -1 | 1) =>
    turns.queue(async (signal) => {
      const step = history.peek(by);
      if (!step) return null;
      const rendered = await show(step.source, step.filename, {}, signal);
      history.move(by);
      return { ...rendered, source: step.source };
    });

  const mark = async (method: "select" | "highlight", targets: string[]) => {
    expectTargets(targets, method);
    expectLive(targets, list(await connection.ask(method, targets), targets.length));
  };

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
      await connection.ready;
      if (destroyed) throw destroyed;
      await expectWasmAllowed(settings.wasm);
    },
    destroy() {
      destroyed ??= new RpcError(ENDPOINT_CLOSED, "The sandbox has been destroyed.");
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
        const input = new Gatherer(chunks, streamOptions.snapshots);
        const draw = async (turn: AbortSignal) => {
          const signal = streamOptions.signal ? AbortSignal.any([turn, streamOptions.signal]) : turn;
          try {
            revive();
            return remember(await drawStream(revisions, input, streamOptions, signal));
          } finally {
            if (revisions.draft) await connection.ask("rewind").catch(() => {});
            revisions.drop();
          }
        };
        return turns.overtake(draw, () => void input.stop());
      }),
    requestUnmount: () =>
      turns.overtake(async () => {
        const answer = fields(await connection.ask("unmount").finally(() => revisions.drop(true)));
        if (measure(answer.state, MAX_STATE_BYTES) > MAX_STATE_BYTES) {
          throw new RpcError(INVALID_PARAMS, `The screen's state is over ${MAX_STATE_BYTES} bytes.`);
        }
        return answer.state === undefined ? {} : { state: answer.state };
      }),
    applyEdit: (target, edit) =>
      turns.queue(async (signal) => {
        const { edited, filename } = await unlessAborted(spliceEdit(connection, revisions, target, edit), signal);
        const { source, diff, count } = edited;
        return { ...remember(await show(source, filename, { matching: edited }, signal)), source, diff, count };
      }),
    undo: () => travel(-1),
    redo: () => travel(1),
    async emit(name, payload) {
      if (destroyed) throw destroyed;
      if (!settings.registry.hasEvent(name))
        throw new RpcError(METHOD_NOT_FOUND, `The event "${name}" is not granted.`);
      await connection.notify(EVENT_PREFIX + name, payload);
    },
    async setTheme(theme) {
      expectTheme(theme);
      await connection.ask("theme", (settings.theme = theme));
    },

    listIds: async () => readSummaries(await connection.ask("listIds")),
    async describeElements(targets) {
      expectTargets(targets, "describeElements");
      return readEach(await connection.ask("describe", targets), targets.length, readDescriptor);
    },
    async elementsAt(offset, filename) {
      expect(Number.isInteger(offset) && offset >= 0, "elementsAt takes an offset into the source.");
      const transformer = await revisions.transformer.get();
      const shown = revisions.draft ?? revisions.current;
      if (!shown) return [];
      const { filenames, sites, source } = shown.result;
      const file = filename === undefined ? 0 : filenames.indexOf(filename);
      expect(
        file >= 0 || (typeof source !== "string" && Object.hasOwn(source.files, filename!)),
        `The source has no file "${filename}".`,
      );
      const site = file < 0 ? null : transformer.locate(sites, file, offset);
      return site === null ? [] : readSummaries(await connection.ask("elementsOf", { revision: shown.id, site }));
    },
    async createEditContext(targets) {
      expectTargets(targets, "createEditContext");
      return assembleContext(await inspect(connection, revisions, targets), revisions);
    },

    async setSelectionMode(on) {
      await connection.ask("selectionMode", (isSelecting = !!on));
    },
    select: (targets) => mark("select", targets),
    highlight: (targets) => mark("highlight", targets),
    getSelection: async () => list(await connection.ask("selection"), 10_000).map(readDescriptor),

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
