"use client";
// `vivarium-oxc/react`: the sandbox as a component and a hook. Nothing here touches the DOM outside an effect.
import { createElement, forwardRef, useEffect, useImperativeHandle, useRef, useState } from "react";
import type { CSSProperties, ForwardRefExoticComponent, RefAttributes } from "react";
import { loadReactProfile } from "../../profiles/react/index.js";
import { GENERATED_CODE_FAULT, mountSandbox, RpcError } from "../host/index.js";
import type { ConsoleLine, ElementDescriptor, Fault, RenderResult, Sandbox, SandboxOptions } from "../host/index.js";

type Source = Parameters<Sandbox["render"]>[0];

/** A change to one of `mountSandbox`'s options makes a new sandbox, except for `theme` and for callbacks. */
export interface VivariumOptions extends Omit<SandboxOptions, "profile"> {
  /** What to show. Each change is a new revision in the same frame; null takes the screen down. */
  source?: Source | null;
  filename?: string;
  /** True while `source` is a text that is still growing. */
  streaming?: boolean;
  /** While a rewrite streams, leaves the current screen up, and then updates it in place. */
  keepScreen?: boolean;
  /** The React profile by default; null for plain JavaScript. Of a list, each source picks its own. */
  profile?: SandboxOptions["profile"] | null;
  /** Where the default profile's assets are, as for `loadReactProfile`. */
  assets?: string | URL;
  /** Selection mode. */
  selecting?: boolean;
  onSelectionChanged?: (element: ElementDescriptor, all: ElementDescriptor[]) => void;
  onSelectionCleared?: () => void;
  onFault?: (fault: Fault) => void;
  onConsole?: (line: ConsoleLine) => void;
  /** After a revision is on screen. */
  onRender?: (result: RenderResult) => void;
  /** When the sandbox cannot start, or a revision is refused or rolled back. The last good screen stays. */
  onError?: (error: Error) => void;
}

export interface VivariumState {
  /** Give it to the element that should hold the frame. */
  ref: (container: Element | null) => void;
  /** Null on the server, and until it is mounted. */
  sandbox: Sandbox | null;
  /** Of the current source. `idle` is a sandbox with none. */
  status: "loading" | "idle" | "rendering" | "ready" | "error";
  error: Error | null;
}

export function useVivarium(options: VivariumOptions = {}): VivariumState {
  const {
    source: givenSource,
    filename,
    streaming,
    keepScreen,
    selecting = false,
    theme: givenTheme,
    ...rest
  } = options;
  const source = useByValue(givenSource);
  const theme = useByValue(givenTheme);
  const settings = useByValue(withoutListeners(rest));
  const latest = useRef(options);
  useEffect(() => void (latest.current = options));

  const [container, ref] = useState<Element | null>(null);
  const [sandbox, setSandbox] = useState<Sandbox | null>(null);
  const [outcome, setOutcome] = useState<{ of?: [Sandbox, Source]; error: Error | null }>();
  // State lags behind an effect's clean-up, so the other effects ask this before they use `sandbox`.
  const live = useRef<Sandbox | null>(null);
  const hasSource = useRef(false);
  const rendered = useRef(source);
  const stream = useRef<{ feed: Feed; done: Promise<RenderResult> } | null>(null);

  useEffect(() => {
    if (!container) return;
    let wanted = true;
    const start = async () => {
      const { profile, assets, approval, ...others } = settings;
      // The wait also means that StrictMode's rehearsal is over before a frame is made.
      const loaded = await (profile === undefined ? loadReactProfile({ assets }) : profile);
      if (!wanted) return;
      const mounted = mountSandbox(container, {
        ...others,
        profile: loaded ?? undefined,
        theme: latest.current.theme,
        approval: approval && withLatestCallbacks(approval, () => latest.current.approval),
        onCall: (...args) => latest.current.onCall?.(...args),
      });
      mounted.onSelectionChanged((...args) => latest.current.onSelectionChanged?.(...args));
      mounted.onSelectionCleared(() => latest.current.onSelectionCleared?.());
      mounted.onFault((fault) => latest.current.onFault?.(fault));
      mounted.onFault((fault) => {
        const source = rendered.current;
        if (!fault.rolledBack || source == null || !same(textOf(source), fault.source)) return;
        const error = errorOf(fault);
        setOutcome({ of: [mounted, source], error });
        report(latest.current, error);
      });
      mounted.onConsole((line) => latest.current.onConsole?.(line));
      setSandbox((live.current = mounted));
      // With a source, its render reports the same cause.
      await mounted.whenReady().catch((error) => latest.current.source == null && Promise.reject(error));
    };
    start().catch((error: Error) => {
      if (!wanted) return;
      setOutcome({ error });
      report(latest.current, error);
    });
    return () => {
      wanted = false;
      stream.current?.feed.end();
      live.current?.destroy();
      setSandbox((live.current = stream.current = null));
      setOutcome(undefined);
    };
  }, [container, settings]);

  useEffect(() => {
    if (!sandbox || sandbox !== live.current) return;
    rendered.current = source;
    let open = stream.current;
    if (open && !(typeof source === "string" && open.feed.continues(source))) {
      open.feed.abandon();
      open = stream.current = null;
    }
    if (source == null) {
      // A rewrite has no text until its first token.
      if (streaming && keepScreen) return;
      if (hasSource.current) sandbox.requestUnmount().catch(() => {});
      return void (hasSource.current = false);
    }
    hasSource.current = true;
    if (streaming && typeof source === "string" && !open) {
      const feed = new Feed();
      const done = sandbox.renderStream(feed.texts(), { snapshots: true, filename, keepScreen, signal: feed.signal });
      open = stream.current = { feed, done };
    }
    open?.feed.push(source as string);
    if (!streaming) {
      open?.feed.end();
      stream.current = null;
    }

    let wanted = true;
    const settle = (error: Error | null, result?: RenderResult) => {
      if (!wanted || sandbox !== live.current) return;
      setOutcome({ of: [sandbox, source], error });
      if (error) report(latest.current, error);
      else latest.current.onRender?.(result!);
    };
    (open?.done ?? sandbox.render(source, { filename })).then((result) => settle(null, result), settle);
    return () => void (wanted = false);
  }, [sandbox, source, filename, streaming]);

  const hasSelected = useRef(false);
  // These two fail only when the sandbox has, which is reported above.
  useEffect(() => {
    // The mode starts as off, and saying so would load the code for pointing.
    if (!sandbox || sandbox !== live.current || !(hasSelected.current ||= selecting)) return;
    sandbox.setSelectionMode(selecting).catch(() => {});
  }, [sandbox, selecting]);
  useEffect(() => {
    if (sandbox && sandbox === live.current) sandbox.setTheme(theme ?? {}).catch(() => {});
  }, [sandbox, theme]);

  const settled = outcome && (!outcome.of || (outcome.of[0] === sandbox && outcome.of[1] === source));
  const error = settled ? outcome.error : null;
  const waiting = !sandbox ? "loading" : source == null ? "idle" : "rendering";
  return { ref, sandbox, status: error ? "error" : settled ? "ready" : waiting, error };
}

export interface VivariumProps extends VivariumOptions {
  id?: string;
  className?: string;
  style?: CSSProperties;
}

/** A `<div>` that holds a sandbox. Its `ref` is the sandbox's handle, and its `data-status` the hook's `status`. */
export const Vivarium: ForwardRefExoticComponent<VivariumProps & RefAttributes<Sandbox | null>> = forwardRef(
  function Vivarium({ id, className, style, ...options }, handle) {
    const { ref, sandbox, status } = useVivarium(options);
    useImperativeHandle<Sandbox | null, Sandbox | null>(handle, () => sandbox, [sandbox]);
    return createElement("div", { ref, id, className, style, "data-status": status });
  },
);

function report({ onError }: VivariumOptions, error: Error): void {
  if (onError) onError(error);
  else console.error(error);
}

/** A stored result has its source in it. */
function textOf(source: Source): unknown {
  return typeof source === "object" && "source" in source ? source.source : source;
}

/** A source that was rolled back has failed as one that is refused has. */
function errorOf({ message, file, range, frame }: Fault): RpcError {
  const diagnostics = range ? [{ severity: "error", code: "runtime-error", message, file, range, frame }] : [];
  return new RpcError(GENERATED_CODE_FAULT, message, { diagnostics });
}

const LISTENERS = ["onSelectionChanged", "onSelectionCleared", "onFault", "onConsole", "onRender", "onError", "onCall"];

function withoutListeners(options: VivariumOptions): Pick<VivariumOptions, keyof SandboxOptions | "assets"> {
  const kept = Object.entries(options).filter(([name, value]) => value !== undefined && !LISTENERS.includes(name));
  return Object.fromEntries(kept);
}

function withLatestCallbacks<T extends object>(first: T, latest: () => T | undefined): T {
  const entries = Object.entries(first).map(([name, value]: [string, unknown]) => {
    const call = (...args: unknown[]): unknown =>
      Reflect.apply(Reflect.get(latest() ?? first, name) as () => void, first, args);
    return [name, typeof value === "function" ? call : value];
  });
  return Object.fromEntries(entries) as T;
}

/** The earlier value for as long as the new one says the same, so that props can be written inline. */
function useByValue<T>(value: T): T {
  const [kept, keep] = useState({ value });
  if (same(kept.value, value)) return kept.value;
  keep({ value });
  return value;
}

function same(a: unknown, b: unknown): boolean {
  if (Object.is(a, b) || (typeof a === "function" && typeof b === "function")) return true;
  if ((a instanceof URL && b instanceof URL) || (a instanceof Date && b instanceof Date))
    return a.toJSON() === b.toJSON();
  if (!isPlain(a) || !isPlain(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && same(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (value != null && Object.getPrototypeOf(value) === Object.prototype);
}

/** A growing prop as the stream of snapshots that `renderStream` takes. A slow reader gets only the newest. */
class Feed {
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  #text = "";
  #ended = false;
  #wake = () => {};

  continues(text: string): boolean {
    return text.startsWith(this.#text);
  }

  push(text: string): void {
    this.#text = text;
    this.#wake();
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  abandon(): void {
    this.#abort.abort();
    this.end();
  }

  async *texts(): AsyncGenerator<string> {
    for (let sent = ""; sent !== this.#text || !this.#ended;) {
      if (sent !== this.#text) yield (sent = this.#text);
      else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
