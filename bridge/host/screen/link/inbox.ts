// What a frame sends unasked: how much of it is let in, and where each message goes.
import { INTERNAL_ERROR, METHOD_NOT_FOUND, RpcError } from "../../../protocol/errors.js";
import {
  CALLS_IN_FLIGHT,
  CAPABILITY_PREFIX,
  EXTRAS,
  HANDLER_COUNT,
  HANDLER_TEXT,
  type HostNotifications,
  RUNTIME_PREFIX,
} from "../../../protocol/messages.js";
import type { Message } from "../../../protocol/rpc.js";
import { takesPages } from "../../../../wasm/js/check.js";
import type { Compiler } from "../compiler/index.js";
import { loadExtras } from "../load-extras.js";
import type { Settings } from "../options.js";
import type { Connection, Receiver } from "./connection.js";
import { Rate, RATES, WASTE } from "./rate.js";
import { fields, list, oneOf, text } from "./validate.js";
import { sleep } from "./waiting.js";

const MAX_HEIGHT = 200_000;
const MAX_ADDRESSES = 200;

export interface InboxEvents {
  call(name: string, params: unknown, message: Message, from: Connection): Promise<unknown>;
  notified(name: Exclude<keyof HostNotifications, "height">, params: unknown, from: Connection): void;
  ask: Compiler["ask"];
}

export class Inbox implements Receiver {
  readonly #connection: Connection;
  readonly #settings: Settings;
  readonly #events: InboxEvents;
  readonly #rates = new Map(Object.entries(RATES).map(([name, perSecond]) => [name, new Rate(perSecond)]));
  /** Each message takes a token, and one that was of use gives it back. */
  readonly #waste = new Rate(WASTE.perSecond, WASTE.most);
  readonly #code = new Rate(HANDLER_TEXT);
  #compiling = false;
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
    // The last height, and the last path, must not be lost.
    else if (isInRate === false && name !== "height" && name !== "navigated")
      throw new RpcError(INTERNAL_ERROR, "Too many messages.");
    if (name === "fault" || name === "console" || name === "picked" || name === "restart" || name === "abandon")
      return this.#events.notified(name, params, this.#connection);
    if (name === "navigated") return this.#events.notified(name, params, this.#connection);
    if (name === "height") return this.#resize(params);
    if (name === "library") return this.#library(params);
    if (name === "handlers" && takesPages(this.#connection.profile)) return this.#compile(params);
    if (name === "address" && takesPages(this.#connection.profile)) return this.#libraryAt(fields(params));
    throw new RpcError(METHOD_NOT_FOUND, "There is no such method.");
  }

  async #call(name: string, params: unknown, message: Message): Promise<unknown> {
    if (this.#calls >= CALLS_IN_FLIGHT) throw new RpcError(INTERNAL_ERROR, "Too many calls are unanswered.");
    this.#calls++;
    this.#waste.refund();
    try {
      const wait = this.#rates.get("call")!.reserve();
      if (wait) await sleep(wait);
      return await this.#events.call(name, params, message, this.#connection);
    } finally {
      this.#calls--;
    }
  }

  /** The wasm works on the host's thread, so a frame waits for as long as its texts are long. */
  async #compile(params: unknown): Promise<unknown> {
    const texts = list(params, HANDLER_COUNT).map((each) => text(each, HANDLER_TEXT + 1));
    const size = texts.reduce((sum, { length }) => sum + length + HANDLER_TEXT / HANDLER_COUNT / 4, 0);
    if (texts.some(({ length }) => length > HANDLER_TEXT) || size > 2 * HANDLER_TEXT || this.#compiling)
      throw new RpcError(INTERNAL_ERROR, "The page has made too much code at once.");
    this.#compiling = true;
    try {
      const wait = this.#code.reserve(size);
      if (wait) await sleep(wait);
      return await this.#events.ask("compileHandlers", texts);
    } finally {
      this.#compiling = false;
    }
  }

  async #libraryAt(asked: Record<string, unknown>): Promise<string | null> {
    const [address, as] = [text(asked.address, 2048), oneOf<"script" | "style">(asked.as, ["script", "style"])];
    const library = await this.#events.ask("libraryAt", address, as);
    const { addresses } = this.#connection.asked;
    if (library !== null && addresses.size < MAX_ADDRESSES) addresses.set(`${as} ${address}`, library);
    return library;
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
    const bundles = await this.#connection.profile?.libraries?.load([
      { specifier: text(specifier, 256), names: ["*"] },
    ]);
    if (bundles?.length) this.#connection.asked.libraries.add(text(specifier, 256));
    return this.#connection.unsent(bundles ?? []);
  }
}
