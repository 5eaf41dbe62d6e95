// One frame, from its boot to its end.
import runtime from "embed:../../../guest/frame/index.ts";
import { ENDPOINT_CLOSED, INTERNAL_ERROR, messageOf, METHOD_NOT_FOUND, RpcError } from "../../../protocol/errors.js";
import type { Bundle, FaultKind } from "../../../protocol/guest.js";
import {
  CALLS_IN_FLIGHT,
  CAPABILITY_PREFIX,
  EAGER,
  EXTRAS,
  type Grants,
  type GuestMethods,
  type HostNotifications,
  MESSAGE_LIMIT,
  RUNTIME_PREFIX,
} from "../../../protocol/messages.js";
import { Endpoint, type Message } from "../../../protocol/rpc.js";
import { openFrame } from "../../frame/open.js";
import { announceHang } from "../../frame/process.js";
import { ignore, newRunId } from "../../tasks.js";
import type { CapabilityRegistry } from "../../registry.js";
import { loadExtras } from "../on-demand.js";
import { cssHeight, type Settings } from "../options.js";
import { Rate, RATES, WASTE } from "./rate.js";
import { text } from "./validate.js";
import { deadline, nextTask, sleep } from "./waiting.js";

/** A download that stalls must not pass for a frame that is silent. */
const BACKLOG_MS = 1000;
const MAX_HEIGHT = 200_000;
/** The watchdog counts its own turns, not time, so a host that was busy or asleep does not blame the frame. */
const WATCHDOG_TURNS = 4;
/** How long a frame has to answer once another has fallen silent, probably in the same process. */
const AFTER_HANG_MS = 1500;

export interface ConnectionEvents {
  call(name: string, params: unknown, revision: unknown): Promise<unknown>;
  notified(name: Exclude<keyof HostNotifications, "height">, params: unknown): void;
  /** The frame is gone, and the connection closed. */
  lost(kind: FaultKind, message: string): void;
}

type Params<Name extends keyof GuestMethods> = Parameters<GuestMethods[Name]>;

export class Connection {
  readonly iframe: HTMLIFrameElement;
  /** The frame has booted, and has the profile's first libraries. */
  readonly ready: Promise<void>;
  /** The frame's document has loaded and been sent its runtime: its boot needs this thread no more. */
  readonly launched: Promise<unknown>;
  /** The profile's modules that the frame has. */
  readonly modules = new Set<string>();
  closed?: Error;

  readonly #endpoint: Endpoint;
  readonly #settings: Settings;
  readonly #events: ConnectionEvents;
  readonly #bundles = new Set<string>();
  readonly #rates = new Map(Object.entries(RATES).map(([name, perSecond]) => [name, new Rate(perSecond)]));
  /** Each message takes a token, and one that was of use gives it back. */
  readonly #waste = new Rate(WASTE.perSecond, WASTE.most);
  readonly #onClose: ((reason: Error) => void)[] = [];
  /** What waits until the profile's first libraries have been sent. */
  #outbox: (() => void)[] | undefined = [];
  #backlog?: Promise<unknown> | undefined;
  #calls = 0;

  constructor(container: Element, settings: Settings, events: ConnectionEvents) {
    const { profile, height = "100%", title = "Generated content" } = settings;
    this.#settings = settings;
    this.#events = events;
    const opened = openFrame({
      container,
      frame: settings.frame,
      inlineSources: settings.inlineSources,
      runtime: EAGER + runtime,
      needsStyles: true,
      timeoutMs: Math.max(settings.requestTimeoutMs, 10_000),
      onLost: (reason) => this.lose("crash", reason),
      onHang: () => this.#doubt(),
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
      const [libraries, extras] = await Promise.all([profile?.libraries?.boot(), height === "auto" && loadExtras()]);
      const own = extras ? [extras.FRAME_EXTRAS] : [];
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
      this.#onClose.push(reject);
      const booted = opened.port.catch((error: Error) => Promise.reject(new RpcError(INTERNAL_ERROR, error.message)));
      Promise.all([booted, provideFirst()]).then(() => resolve(this.#watch()), reject);
    });
    this.ready.catch((error: Error) => this.close(error));
  }

  /** Sends a request. The answer is the guest's word, and has to be validated. */
  async send<Name extends keyof GuestMethods>(name: Name, ...[params]: Params<Name>): Promise<unknown> {
    try {
      return await this.#inOrder(() => this.#endpoint.request(RUNTIME_PREFIX + name, params));
    } catch (error) {
      throw this.closed ?? new RpcError(INTERNAL_ERROR, text(messageOf(error), MESSAGE_LIMIT));
    } finally {
      this.#waste.refund();
      if (this.#backlog) await this.#backlog;
    }
  }

  /** A message of the frame's needs `loading`. Answers that came after it wait too, so that the order holds. */
  waitFor<T>(loading: Promise<T>): Promise<T> {
    this.#backlog ??= Promise.race([Promise.allSettled([loading]).then(nextTask), sleep(BACKLOG_MS)]).then(
      () => (this.#backlog = undefined),
    );
    return loading;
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
    const bundles = this.unsent(all);
    if (bundles.length) this.tell("provide", { bundles, start });
  }

  /** Those of the bundles that the frame lacks. From here on they count as sent. */
  unsent(bundles: Bundle[]): Bundle[] {
    return bundles.filter(({ id }) => !this.#bundles.has(id) && this.#bundles.add(id));
  }

  close(reason: Error): void {
    if (this.closed) return;
    this.closed = reason;
    for (const step of this.#onClose) step(reason);
  }

  lose(kind: FaultKind, message: string): void {
    if (this.closed) return;
    this.close(new RpcError(ENDPOINT_CLOSED, message));
    if (kind === "unresponsive") announceHang();
    this.#events.lost(kind, message);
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
    const admit = () => {
      if (!this.#waste.allows()) this.lose("protocol", "The frame flooded the host with messages.");
      return !this.closed;
    };
    const endpoint = new Endpoint(port, (method, params, message) => this.#serve(method, params, message), admit);
    this.#onClose.push((reason) => endpoint.close(reason as RpcError));
    const { registry, context, theme, height, loopGuardMs } = this.#settings;
    const setup = {
      ...grantsOf(registry),
      context,
      theme,
      loopGuardMs,
      autoHeight: height === "auto",
      refPrefix: newRunId(),
    };
    endpoint.notify(`${RUNTIME_PREFIX}setup`, setup satisfies Params<"setup">[0]);
    this.#onClose.push(
      registry.onChange(() => {
        loadExtras().catch(ignore);
        endpoint.notify(`${RUNTIME_PREFIX}grants`, grantsOf(registry));
      }),
    );
    return endpoint;
  }

  async #serve(method: string, params: unknown, { revision }: Message): Promise<unknown> {
    if (method.startsWith(CAPABILITY_PREFIX))
      return this.#call(text(method.slice(CAPABILITY_PREFIX.length), 256), params, revision);
    const name = method.startsWith(RUNTIME_PREFIX) ? method.slice(RUNTIME_PREFIX.length) : "";
    const { height, profile } = this.#settings;
    const isInRate = this.#rates.get(name)?.allows();
    if (isInRate) this.#waste.refund();
    // The last height must not be lost.
    else if (isInRate === false && name !== "height") throw new RpcError(INTERNAL_ERROR, "Too many messages.");
    if (name === "fault" || name === "console" || name === "picked" || name === "restart") {
      this.#events.notified(name, params);
    } else if (name === "height") {
      if (height === "auto" && typeof params === "number" && params >= 0) {
        this.iframe.style.height = `${Math.min(Math.ceil(params), MAX_HEIGHT)}px`;
      }
    } else if (name === "library") {
      if (params !== EXTRAS) {
        return this.unsent((await profile?.libraries?.load([{ specifier: text(params, 256), names: ["*"] }])) ?? []);
      }
      // They go as any request does, so that none that needs them can overtake them.
      (await loadExtras()).extend(this);
      return [];
    } else throw new RpcError(METHOD_NOT_FOUND, "There is no such method.");
    return undefined;
  }

  async #call(name: string, params: unknown, revision: unknown): Promise<unknown> {
    if (this.#calls >= CALLS_IN_FLIGHT) throw new RpcError(INTERNAL_ERROR, "Too many calls are unanswered.");
    this.#calls++;
    this.#waste.refund();
    try {
      const wait = this.#rates.get("call")!.reserve();
      if (wait) await sleep(wait);
      return await this.#events.call(name, params, revision);
    } finally {
      this.#calls--;
    }
  }

  #doubt(): void {
    const message = "The frame shares its process with one that has stopped answering.";
    const cancel = deadline(AFTER_HANG_MS, () => this.lose("unresponsive", message));
    this.send("ping").then(cancel, cancel);
  }

  #watch(): void {
    const ms = this.#settings.unresponsiveMs;
    if (this.closed || ms > 2 ** 31) return;
    let silentTurns = 0;
    const timer = setInterval(() => {
      if (!silentTurns++)
        this.send("ping").then(
          () => (silentTurns = 0),
          () => {},
        );
      else if (silentTurns > WATCHDOG_TURNS) this.lose("unresponsive", `The frame has not answered for ${ms} ms.`);
    }, ms / WATCHDOG_TURNS);
    this.#onClose.push(() => clearInterval(timer));
  }
}

/** A schema or an approval rule stays in the host. */
function grantsOf(registry: CapabilityRegistry): Grants {
  const describe = ({ name, description }: Grants["events"][number]) => ({ name, description });
  return { capabilities: registry.list().map(describe), events: registry.listEvents().map(describe) };
}
