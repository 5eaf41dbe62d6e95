// The line to one frame, from its boot to its end: what the host sends goes out in order.
import type { Grants } from "../../../protocol/calls.js";
import { ENDPOINT_CLOSED, INTERNAL_ERROR, messageOf, RpcError } from "../../../protocol/errors.js";
import type { Bundle, FaultKind } from "../../../protocol/guest.js";
import { type GuestMethods, MESSAGE_LIMIT, RUNTIME_PREFIX } from "../../../protocol/messages.js";
import { LOAD_RESOURCE } from "../../../protocol/ready-made.js";
import { Endpoint, type Serve } from "../../../protocol/rpc.js";
import { openFrame, type OpenFrameOptions } from "../../frame/open.js";
import { announceHang } from "../../frame/process.js";
import type { Profile } from "../../profile.js";
import type { CapabilityRegistry } from "../../registry.js";
import { newRunId } from "../../tasks.js";
import { cssHeight, type Settings } from "../options.js";
import { RUNTIME } from "./runtime.js";
import { text } from "./validate.js";
import { deadline, nextTask, sleep } from "./waiting.js";

/** A download that stalls must not pass for a frame that is silent. */
const BACKLOG_MS = 1000;

/** Takes what the frame sends. */
export interface Receiver {
  /** Whether one more message is let in. */
  admit(): boolean;
  /** One that was let in has turned out to be an answer. */
  answered(): void;
  serve: Serve;
}

export interface ConnectionHooks {
  receiver(connection: Connection): Receiver;
  /** What the frame has to run before the profile's first libraries. */
  ownBundles(): Promise<Bundle[]>;
  /** Another frame of the page has stopped answering. */
  otherHung(): void;
  /** The frame is gone, and the connection closed. */
  lost(kind: FaultKind, message: string): void;
}

/** Where a frame goes, and what it is for. */
export type Berth = Pick<OpenFrameOptions, "container" | "insert"> & { profile: Profile | undefined };

type Params<Name extends keyof GuestMethods> = Parameters<GuestMethods[Name]>;

export class Connection {
  readonly iframe: HTMLIFrameElement;
  /** The frame has booted, and has the profile's first libraries. */
  readonly ready: Promise<void>;
  /** The frame's document has loaded and been sent its runtime: its boot needs this thread no more. */
  readonly launched: Promise<unknown>;
  /** The profile's modules that the frame has. */
  readonly modules = new Set<string>();
  /** What it has asked for as it ran, and been given. An export of its screen needs the same. */
  readonly asked = { libraries: new Set<string>(), addresses: new Map<string, string>() };
  readonly profile: Profile | undefined;
  /** Whether it has been sent a source. */
  isUsed = false;
  closed?: Error;

  readonly #endpoint: Endpoint;
  readonly #settings: Settings;
  readonly #hooks: ConnectionHooks;
  readonly #receiver: Receiver;
  readonly #bundles = new Set<string>();
  readonly #onClose: ((reason: Error) => void)[] = [];
  /** What waits until the profile's first libraries have been sent. */
  #outbox: (() => void)[] | undefined = [];
  /** The frame that has taken its place, and answers what was still open here. */
  #heir?: Connection;
  #backlog?: Promise<unknown> | undefined;

  constructor({ container, insert, profile }: Berth, settings: Settings, hooks: ConnectionHooks) {
    const { height = "100%", title = "Generated content" } = settings;
    this.profile = profile;
    this.#settings = settings;
    this.#hooks = hooks;
    this.#receiver = hooks.receiver(this);
    const opened = openFrame({
      container,
      insert,
      frame: settings.frame,
      // What the host fetches reaches the screen as `blob:` URLs.
      inlineSources: settings.registry.has(LOAD_RESOURCE)
        ? { images: true, media: true, ...settings.inlineSources }
        : settings.inlineSources,
      runtime: RUNTIME,
      needsStyles: true,
      timeoutMs: Math.max(settings.requestTimeoutMs, 10_000),
      onLost: (reason) => this.lose("crash", reason),
      onHang: hooks.otherHung,
    });
    this.iframe = opened.iframe;
    this.launched = new Promise((resolve) => opened.iframe.addEventListener("load", resolve));
    this.iframe.title = title;
    Object.assign(this.iframe.style, { display: "block", width: "100%", border: "0", height: cssHeight(height) });

    // Messages wait in the port, so the frame finds its work as it boots, however busy the host is by then.
    this.#onClose.push(opened.close);
    this.#endpoint = this.#open(opened.early);
    this.#onClose.push(() => this.#flush());
    const provideFirst = async () => {
      const [libraries, own] = await Promise.all([profile?.libraries?.boot(), hooks.ownBundles()]);
      const provided = this.#endpoint.request(`${RUNTIME_PREFIX}provide`, {
        bundles: this.unsent([...(libraries?.bundles ?? []), ...own]),
        start: [...own.map(({ id }) => id), ...(libraries?.start ?? [])],
      });
      this.#flush();
      await provided.catch((error: RpcError) => {
        const cause = text(error.message, MESSAGE_LIMIT);
        throw this.closed ?? new RpcError(INTERNAL_ERROR, `The profile's libraries did not start: ${cause}`);
      });
    };
    this.ready = new Promise((resolve, reject) => {
      this.#onClose.push((reason) => (this.#heir ? resolve(this.#heir.ready) : reject(reason)));
      const booted = opened.port.catch((error: Error) => Promise.reject(new RpcError(INTERNAL_ERROR, error.message)));
      Promise.all([booted, provideFirst()]).then(() => resolve(), reject);
    });
    this.ready.catch((error: Error) => this.close(error));
  }

  /** Sends a request. The answer is the guest's word, and has to be validated. */
  async send<Name extends keyof GuestMethods>(name: Name, ...[params]: Params<Name>): Promise<unknown> {
    try {
      return await this.#inOrder(() => this.#endpoint.request(RUNTIME_PREFIX + name, params));
    } catch (error) {
      if (this.#heir) return this.#heir.send(name, ...([params] as Params<Name>));
      throw this.closed ?? new RpcError(INTERNAL_ERROR, text(messageOf(error), MESSAGE_LIMIT));
    } finally {
      this.#receiver.answered();
      if (this.#backlog) await this.#backlog;
    }
  }

  /** A message of the frame's needs `work`. Answers that came after it wait too, so that the order holds. */
  waitFor<T>(work: Promise<T>): Promise<T> {
    const done = Promise.race([Promise.allSettled([work]).then(nextTask), sleep(BACKLOG_MS)]);
    const backlog: Promise<unknown> = Promise.all([this.#backlog, done]).then(() => {
      if (this.#backlog === backlog) this.#backlog = undefined;
    });
    this.#backlog = backlog;
    return work;
  }

  /** `send`, with a time limit. */
  async ask<Name extends keyof GuestMethods>(name: Name, ...params: Params<Name>): Promise<unknown> {
    const answer = this.send(name, ...params);
    return new Promise((resolve, reject) => {
      let cancel: (() => void) | undefined;
      let isSettled = false;
      const ms = this.#settings.requestTimeoutMs;
      const expire = () => reject(new RpcError(INTERNAL_ERROR, `The frame did not answer "${name}" in ${ms} ms.`));
      this.ready.then(() => isSettled || (cancel = deadline(ms, expire)), reject);
      answer.then(resolve, reject).finally(() => {
        isSettled = true;
        cancel?.();
      });
    });
  }

  /** For a request whose answer does not matter. */
  tell<Name extends keyof GuestMethods>(name: Name, ...params: Params<Name>): void {
    this.send(name, ...params).catch(() => {});
  }

  /** It leaves at once, if it can, and so ahead of whatever the caller goes on to compute. */
  async notify(method: string, params: unknown): Promise<void> {
    await this.#inOrder(() => this.#endpoint.notify(method, params));
    await this.ready;
  }

  /** Has the frame run those of the bundles that it lacks, and then require `start`. */
  provide(all: Bundle[], start: string[]): void {
    // The first libraries go ahead of this, and must not find that some of theirs count as sent.
    if (this.#outbox) return void this.#outbox.push(() => this.provide(all, start));
    const bundles = this.unsent(all);
    if (bundles.length) this.tell("provide", { bundles, start });
  }

  /** Those of the bundles that the frame lacks. From here on they count as sent. */
  unsent(bundles: Bundle[]): Bundle[] {
    return bundles.filter(({ id }) => !this.#bundles.has(id) && this.#bundles.add(id));
  }

  onClose(step: () => void): void {
    this.#onClose.push(step);
  }

  close(reason: Error): void {
    if (this.closed) return;
    this.closed = reason;
    for (const step of this.#onClose) step(reason);
  }

  giveWayTo(heir: Connection): void {
    this.#heir = heir;
    this.close(new RpcError(ENDPOINT_CLOSED, "This screen has been replaced."));
  }

  lose(kind: FaultKind, message: string): void {
    if (this.closed) return;
    this.close(new RpcError(ENDPOINT_CLOSED, message));
    if (kind === "unresponsive") announceHang();
    this.#hooks.lost(kind, message);
  }

  #inOrder(post: () => unknown): Promise<unknown> {
    return new Promise((resolve) => {
      const run = () => resolve((async () => post())());
      if (this.#outbox) this.#outbox.push(run);
      else run();
    });
  }

  #flush(): void {
    const waiting = this.#outbox ?? [];
    this.#outbox = undefined;
    for (const run of waiting) run();
  }

  #open(port: MessagePort): Endpoint {
    const receiver = this.#receiver;
    const endpoint = new Endpoint(port, receiver.serve.bind(receiver), receiver.admit.bind(receiver));
    this.#onClose.push((reason) => endpoint.close(reason as RpcError));
    const { registry, context, theme, height, loopGuardMs, env = {} } = this.#settings;
    const setup = {
      ...grantsOf(registry),
      context,
      theme,
      loopGuardMs,
      env: { ...env },
      autoHeight: height === "auto",
      refPrefix: newRunId(),
    };
    endpoint.notify(`${RUNTIME_PREFIX}setup`, setup satisfies Params<"setup">[0]);
    this.#onClose.push(registry.onChange(() => endpoint.notify(`${RUNTIME_PREFIX}grants`, grantsOf(registry))));
    return endpoint;
  }
}

/** A schema or an approval rule stays in the host. */
function grantsOf(registry: CapabilityRegistry): Grants {
  const describe = ({ name, description }: Grants["events"][number]) => ({ name, description });
  return { capabilities: registry.list().map(describe), events: registry.listEvents().map(describe) };
}
