// What a frame sends unasked: how much of it is let in, and where each message goes.
import { INTERNAL_ERROR, METHOD_NOT_FOUND, RpcError } from "../../../protocol/errors.js";
import {
  CALLS_IN_FLIGHT,
  CAPABILITY_PREFIX,
  EXTRAS,
  type HostNotifications,
  RUNTIME_PREFIX,
} from "../../../protocol/messages.js";
import type { Message } from "../../../protocol/rpc.js";
import { loadExtras } from "../load-extras.js";
import type { Settings } from "../options.js";
import type { Connection, Receiver } from "./connection.js";
import { Rate, RATES, WASTE } from "./rate.js";
import { text } from "./validate.js";
import { sleep } from "./waiting.js";

const MAX_HEIGHT = 200_000;

export interface InboxEvents {
  call(name: string, params: unknown, message: Message): Promise<unknown>;
  notified(name: Exclude<keyof HostNotifications, "height">, params: unknown): void;
}

export class Inbox implements Receiver {
  readonly #connection: Connection;
  readonly #settings: Settings;
  readonly #events: InboxEvents;
  readonly #rates = new Map(Object.entries(RATES).map(([name, perSecond]) => [name, new Rate(perSecond)]));
  /** Each message takes a token, and one that was of use gives it back. */
  readonly #waste = new Rate(WASTE.perSecond, WASTE.most);
  #calls = 0;

  constructor(connection: Connection, settings: Settings, events: InboxEvents) {
    this.#connection = connection;
    this.#settings = settings;
    this.#events = events;
  }

  admit(): boolean {
    if (!this.#waste.allows()) this.#connection.lose("protocol", "The frame flooded the host with messages.");
    return !this.#connection.closed;
  }

  answered(): void {
    this.#waste.refund();
  }

  async serve(method: string, params: unknown, message: Message): Promise<unknown> {
    if (method.startsWith(CAPABILITY_PREFIX))
      return this.#call(text(method.slice(CAPABILITY_PREFIX.length), 256), params, message);
    const name = method.startsWith(RUNTIME_PREFIX) ? method.slice(RUNTIME_PREFIX.length) : "";
    const isInRate = this.#rates.get(name)?.allows();
    if (isInRate) this.#waste.refund();
    // The last height must not be lost.
    else if (isInRate === false && name !== "height") throw new RpcError(INTERNAL_ERROR, "Too many messages.");
    if (name === "fault" || name === "console" || name === "picked" || name === "restart" || name === "abandon")
      return this.#events.notified(name, params);
    if (name === "height") return this.#resize(params);
    if (name === "library") return this.#library(params);
    throw new RpcError(METHOD_NOT_FOUND, "There is no such method.");
  }

  async #call(name: string, params: unknown, message: Message): Promise<unknown> {
    if (this.#calls >= CALLS_IN_FLIGHT) throw new RpcError(INTERNAL_ERROR, "Too many calls are unanswered.");
    this.#calls++;
    this.#waste.refund();
    try {
      const wait = this.#rates.get("call")!.reserve();
      if (wait) await sleep(wait);
      return await this.#events.call(name, params, message);
    } finally {
      this.#calls--;
    }
  }

  #resize(height: unknown): void {
    if (this.#settings.height !== "auto" || typeof height !== "number" || !(height >= 0)) return;
    this.#connection.iframe.style.height = `${Math.min(Math.ceil(height), MAX_HEIGHT)}px`;
  }

  async #library(specifier: unknown): Promise<unknown> {
    if (specifier === EXTRAS) {
      // They go as any request does, so that none that needs them can overtake them.
      (await loadExtras()).extend(this.#connection);
      return [];
    }
    const bundles = await this.#settings.profile?.libraries?.load([{ specifier: text(specifier, 256), names: ["*"] }]);
    return this.#connection.unsent(bundles ?? []);
  }
}
