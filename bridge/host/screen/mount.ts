// `mountSandbox`: joins a frame, its revisions and the host's listeners into the public handle.
import { checkSource } from "../../../wasm/js/check.js";
import type { Program, RevisionMatch, SourceKind } from "../../../wasm/js/index.js";
import { ENDPOINT_CLOSED, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError } from "../../protocol/errors.js";
import type { ConsoleLine } from "../../protocol/faults.js";
import type { ElementDescriptor } from "../../protocol/inspect.js";
import { EVENT_PREFIX } from "../../protocol/messages.js";
import { expect, expectShape } from "../expect.js";
import { Listeners } from "../listeners.js";
import { formatIssues } from "../schema.js";
import { ignore, unlessAborted } from "../tasks.js";
import { routeCall } from "./calls/route.js";
import { type Build, copySource } from "./compiler/build.js";
import { Compiler } from "./compiler/index.js";
import { History } from "./edit/history.js";
import { Reporter } from "./faults/reporter.js";
import type { FrameEvents } from "./link/connect.js";
import { Frames } from "./link/frames.js";
import { fields, readConsoleLine, readPath } from "./link/validate.js";
import { extras, loadExport, loadExtras, loadLook, loadReplies } from "./load-extras.js";
import { expectPath, expectTheme, resolveOptions } from "./options.js";
import { type Parts, partsOf } from "./parts.js";
import { isMeasured } from "./render/equip.js";
import { expectWhole } from "./render/fragment.js";
import { type Manner, Pipeline } from "./render/pipeline.js";
import { Reruns } from "./render/reruns.js";
import { Revisions } from "./render/revisions.js";
import { Rollback } from "./render/rollback.js";
import { isSource, readStored } from "./render/stored.js";
import { Turns } from "./render/turns.js";
import type { Pending } from "./reply/index.js";
import { watchDepartures } from "./select/departures.js";
import type { Pointing } from "./select/pointing.js";
import type { Sandbox, SandboxOptions } from "./types.js";

const MAX_STATE_BYTES = 16_000_000;
/** How long after a first render the extras and the whole wasm are fetched unasked, so that a page that goes offline later has them. */
const IDLE_MS = 1000;
const RENDER_OPTIONS = { fresh: "boolean", filename: "string", path: "string" } as const;
const STREAM_OPTIONS = {
  ...RENDER_OPTIONS,
  signal: "object",
  keepScreen: "boolean",
  snapshots: "boolean",
  files: "object",
  onProgress: "function",
} as const;

interface ShowOptions extends Manner {
  /** How its sites match the current ones, where an edit has said so. */
  matching?: RevisionMatch;
}

/** Adds a sandboxed frame to `container`. It boots at once, and loads the wasm when a source first needs it. */
export function mountSandbox(container: Element, options: SandboxOptions = {}): Sandbox {
  expect(container?.nodeType === 1, "mountSandbox takes the element to put the frame in.");
  const settings = resolveOptions(options);
  const lines = new Listeners<[ConsoleLine]>();
  const picks = new Listeners<[ElementDescriptor, ElementDescriptor[]]>();
  const clears = new Listeners<[]>();
  const paths = new Listeners<[{ path: string }]>();
  const turns = new Turns();
  const history = new History();
  const revisions = new Revisions(() => compiler.sweep());
  const compiler: Compiler = new Compiler(settings, (build) => revisions.all.some((open) => open.build === build));
  const parts: Parts = {
    settings,
    compiler,
    revisions,
    get connection() {
      return frames.front;
    },
  };
  const rollback = new Rollback({ revisions, turns, history, show });
  const faults = new Reporter(parts, rollback);
  const showAfresh = async (input: Program | Build, signal: AbortSignal) =>
    remember(await show(input, { fresh: true }, signal));
  const reruns = new Reruns({ revisions, turns, showAfresh, report: faults.report });
  const life = new AbortController();
  let pointing: Pointing | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;

  const events: FrameEvents = {
    call: (...message) => routeCall(parts, ...message),
    ask: (name, ...args) => compiler.ask(name, ...args),
    notified(name, params, from) {
      if (name === "console") lines.emit(readConsoleLine(params));
      else if (name === "fault") faults.receive(params);
      else if (name === "abandon") revisions.calls?.abort(({ frame, id }) => frame === from && id === params);
      else if (name === "navigated") frames.notePath(from, readPath(params));
      else if (name === "restart") reruns.reload(params ?? revisions.current?.id);
      else {
        const all = pointing?.readPicks(params);
        if (all?.length) picks.emit(all.at(-1)!, all);
        else if (all) clears.emit();
      }
    },
    lost(kind, message, from) {
      // Its render fails with the cause. A frame that hangs takes the others of its process along.
      if (kind !== "unresponsive" && frames.canSpare(from)) return;
      turns.abort(from.closed!);
      const { watchdog } = settings;
      if (kind === "unresponsive" && (!watchdog || watchdog.restore !== false)) reruns.restore();
      revisions.drop(true);
      frames.reset(from.closed!);
      if (pointing?.readPicks([])) clears.emit();
      faults.report(kind, message);
    },
  };

  const frames: Frames = new Frames({
    container,
    settings,
    revisions,
    events,
    onFront: () => pointing?.resume(),
    onPath: (path) => paths.emit({ path }),
  });
  const pipeline = new Pipeline(parts, frames);
  const stopWatching = watchDepartures(container.ownerDocument, () => frames.front);

  async function loadPointing(): Promise<Pointing> {
    const { createPointing } = await loadExtras();
    return (pointing ??= createPointing(parts));
  }

  const onDemand = <Name extends keyof Pointing & keyof Sandbox>(name: Name) =>
    ((...args: unknown[]) => {
      const call = async (): Promise<unknown> => Reflect.apply((pointing ?? (await loadPointing()))[name], null, args);
      return unlessAborted(call(), life.signal);
    }) as Sandbox[Name];

  /** A frame that could not boot is tried again: its container may be in the document by now. */
  function revive(): void {
    life.signal.throwIfAborted();
    if (frames.front.closed) frames.reset(frames.front.closed);
  }

  async function show(input: Program | Build, { matching, ...manner }: ShowOptions, signal: AbortSignal) {
    const started = performance.now();
    revive();
    const compiled = await ("result" in input ? pipeline.reuse(input, signal) : pipeline.compile(input, signal));
    return pipeline.show({ ...compiled, matching: matching ?? compiled.matching }, manner, signal, started);
  }

  function remember<T>(rendered: T): T {
    const { current } = revisions;
    if (current) history.push(current.build.program);
    rollback.note();
    idle ??= setTimeout(() => {
      loadExtras().catch(ignore);
      if (compiler.isStarted) Promise.all([compiler.ask("warmMatching"), compiler.fetchWhole()]).catch(ignore);
    }, IDLE_MS);
    return rendered;
  }

  const takeDown = () => frames.front.ask("unmount").finally(() => revisions.drop(true));
  const stage = { parts, life: life.signal, show, remember, clear: takeDown };

  /** A reply is read from now on, and applied to whatever is on the screen when its turn comes. */
  function inTurn(prepare: (replies: Awaited<ReturnType<typeof loadReplies>>) => Pending) {
    const pending = loadReplies().then(prepare);
    pending.catch(ignore);
    const run = async (signal: AbortSignal) => (await unlessAborted(pending, signal)).run(signal);
    return turns.queue(run, () => void pending.then(({ stop }) => stop?.(), ignore));
  }

  const travel = (by: -1 | 1) =>
    turns.queue(async (signal) => {
      life.signal.throwIfAborted();
      const step = history.peek(by);
      if (!step) return null;
      const rendered = await show(step, {}, signal);
      history.move(by);
      rollback.note();
      return { ...rendered, source: copySource(step.source) };
    });

  const later = async <Part, T>(load: () => Promise<Part>, use: (part: Part) => Promise<T>) =>
    unlessAborted(load().then(use), life.signal);

  const sandbox: Sandbox = {
    get iframe() {
      return frames.front.iframe;
    },
    get kinds(): SourceKind[] {
      const { scripts, pages } = settings.profiles;
      return [...(scripts || !pages ? (["script"] as const) : []), ...(pages?.libraries?.spec.kinds ?? [])];
    },
    get source() {
      return revisions.current?.build.result.source ?? null;
    },
    get path() {
      return frames.path;
    },
    get canUndo() {
      return !!history.peek(-1);
    },
    get canRedo() {
      return !!history.peek(1);
    },

    async whenReady() {
      await unlessAborted(frames.front.ready, life.signal);
      await unlessAborted(compiler.expectAllowed(), life.signal);
    },
    destroy() {
      const destroyed = new RpcError(ENDPOINT_CLOSED, "The sandbox has been destroyed.");
      life.abort(destroyed);
      reruns.end();
      clearTimeout(idle);
      stopWatching();
      turns.abort(destroyed);
      frames.close(destroyed);
      revisions.drop(true);
      compiler.close();
      for (const listeners of [faults.listeners, lines, picks, clears, paths]) listeners.clear();
    },

    render: (input, renderOptions = {}) =>
      rejectOnThrow(() => {
        expectShape(renderOptions, "the options of render", RENDER_OPTIONS);
        const { filename, fresh, path } = renderOptions;
        if (path !== undefined) expectPath(path, "path");
        if (isSource(input)) checkSource(input);
        // The host may go on to change its object.
        const own = isSource(input)
          ? { source: copySource(input), filename }
          : readStored(
              input,
              settings.profiles.all.map(({ name }) => name),
            );
        return turns.overtake(async (signal) => {
          if (revisions.current && "source" in own) await unlessAborted(expectWhole(parts, own.source), signal);
          return remember(await show(own, { fresh, path }, signal));
        });
      }),
    renderStream: (chunks, streamOptions = {}) =>
      rejectOnThrow(() => {
        expectShape(streamOptions, "the options of renderStream", STREAM_OPTIONS);
        if (streamOptions.path !== undefined) expectPath(streamOptions.path, "path");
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
            compiler.start().catch(ignore);
            const gatherer = await unlessAborted(input, signal);
            return remember(await extras!.drawStream(parts, pipeline, gatherer, streamOptions, signal));
          } finally {
            if (revisions.draft) await frames.rewind();
            revisions.drop();
          }
        };
        return turns.overtake(draw, () => void input.then((gatherer) => gatherer.stop(), ignore));
      }),
    requestUnmount: () =>
      turns.overtake(async () => {
        const { state } = fields(await takeDown());
        if (state === undefined) return {};
        if ((await loadExtras()).measure(state, MAX_STATE_BYTES) <= MAX_STATE_BYTES) return { state };
        throw new RpcError(INVALID_PARAMS, `The screen's state is over ${MAX_STATE_BYTES} bytes.`);
      }),
    applyReply: (reply, given = {}) => inTurn(({ prepareReply }) => prepareReply(stage, reply, given)),
    applyChangeset: (set, given = {}) => inTurn(({ prepareChangeset }) => prepareChangeset(stage, set, given)),
    applyEdit: (target, edit, editOptions = {}) =>
      turns.queue(async (signal) => {
        const splicing = loadPointing().then(({ spliceEdit }) => spliceEdit(target, edit, editOptions));
        const { edited, filename } = await unlessAborted(splicing, signal);
        const { source, diff, count } = edited;
        return remember({ ...(await show({ source, filename }, { matching: edited }, signal)), source, diff, count });
      }),
    undo: () => travel(-1),
    redo: () => travel(1),
    async settled(limits) {
      const { settle } = await loadExtras();
      life.signal.throwIfAborted();
      const outcome = await settle(parts, () => revisions.calls, limits);
      await Promise.all([faults.idle, faults.recovered]);
      return outcome;
    },
    navigate: (path) =>
      turns.queue(async () => {
        expectPath(path, "The path of navigate");
        life.signal.throwIfAborted();
        await frames.front.ask("navigate", path);
      }),
    async emit(name, payload) {
      life.signal.throwIfAborted();
      const event = settings.registry.listEvents().find((granted) => granted.name === name);
      if (!event) throw new RpcError(METHOD_NOT_FOUND, `The event "${name}" is not granted.`);
      const checked = event.payload ? await event.payload["~standard"].validate(payload) : { value: payload };
      if (checked.issues)
        throw new RpcError(INVALID_PARAMS, `Invalid payload for ${name}. ${formatIssues(checked.issues, "payload")}`);
      await frames.toEach((frame) => frame.notify(EVENT_PREFIX + name, checked.value));
    },
    async setTheme(theme) {
      expectTheme(theme);
      settings.theme = theme;
      const loaded = isMeasured(theme) ? (extras ?? (await loadExtras().catch(ignore))) : undefined;
      await frames.toEach((frame) => (loaded?.extend(frame) ?? frame).ask("theme", settings.theme));
    },

    listIds: onDemand("listIds"),
    describeElements: onDemand("describeElements"),
    elementsAt: onDemand("elementsAt"),
    createEditContext: onDemand("createEditContext"),
    setSelectionMode: onDemand("setSelectionMode"),
    select: onDemand("select"),
    highlight: onDemand("highlight"),
    getSelection: onDemand("getSelection"),
    editable: onDemand("editable"),
    anchor: onDemand("anchor"),
    resolve: onDemand("resolve"),
    onLayout(targets, listener) {
      const isNamed = Array.isArray(targets) && targets.every((each) => typeof each === "string");
      expect(isNamed && typeof listener === "function", "onLayout takes a list of refs or ids, and a function.");
      const [own, watching] = [[...targets], new AbortController()];
      const signal = AbortSignal.any([life.signal, watching.signal]);
      loadPointing().then(({ watchLayout }) => watchLayout(own, listener, signal), console.error);
      return () => watching.abort();
    },

    outline: (given) => later(loadLook, ({ outline }) => outline(parts, given)),
    act: (target, action) => later(loadLook, ({ act }) => act(parts, target, action)),
    screenshot: (given) => later(loadLook, ({ screenshot }) => screenshot(parts, given)),
    findings: () => later(loadLook, ({ findings }) => findings(parts)),
    check: (source, given) => later(loadLook, ({ check }) => check(parts, mountSandbox, life.signal, source, given)),
    exportHtml: (given) =>
      later(loadExport, ({ exportHtml }) =>
        exportHtml({ build: revisions.current?.build, settings, asked: frames.home.asked, path: frames.path }, given),
      ),

    onSelectionChanged: picks.add,
    onSelectionCleared: clears.add,
    onNavigate: paths.add,
    onFault: faults.listeners.add,
    onConsole: lines.add,
  };
  partsOf.set(sandbox, parts);
  return sandbox;
}

/** An `async` function would wrap the promise, and hide that an overtaken one need not be handled. */
function rejectOnThrow<T>(start: () => Promise<T>): Promise<T> {
  try {
    return start();
  } catch (error) {
    return Promise.reject(error as Error);
  }
}
