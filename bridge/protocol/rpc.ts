// JSON-RPC 2.0 over a MessagePort. Both ends of a screen's bridge are an Endpoint.
import { INTERNAL_ERROR, INVALID_PARAMS, messageOf, RpcError } from "./errors.js";

/** A message as it arrives: nothing in it can be relied on. */
export interface Message {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: unknown;
  result?: unknown;
  error?: { code?: unknown; message?: unknown; data?: unknown } | null;
  /** On a capability call, the revision that makes it. */
  revision?: unknown;
}

/** Answers a request, or takes a notification. */
export type Serve = (method: string, params: unknown, message: Message) => unknown;

export class Endpoint {
  readonly #port: MessagePort;
  readonly #pending = new Map<unknown, [resolve: (result: unknown) => void, reject: (error: RpcError) => void]>();
  #lastId = 0;
  #closed?: RpcError;

  /** `admit` sees everything that arrives, and what it turns down is dropped. */
  constructor(port: MessagePort, serve: Serve, admit?: (data: unknown) => boolean) {
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<Message | null>) => {
      if (this.#closed || admit?.(data) === false || data?.jsonrpc !== "2.0") return;
      if (typeof data.method === "string") void this.#answer(serve, data.method, data);
      else this.#settle(data);
    };
  }

  /** That of the latest request. */
  get lastId(): number {
    return this.#lastId;
  }

  request(method: string, params?: unknown, revision?: number): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#post({ id, method, params, ...(revision && { revision }) });
      this.#pending.set(id, [resolve, reject]);
    });
  }

  notify(method: string, params?: unknown): void {
    this.#post({ method, params });
  }

  /** Rejects every open and later request with `reason`. */
  close(reason: RpcError): void {
    this.#closed ??= reason;
    this.#port.close();
    for (const [, reject] of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #post(message: Message): void {
    if (this.#closed) throw this.#closed;
    try {
      this.#port.postMessage({ jsonrpc: "2.0", ...message });
    } catch (error) {
      throw new RpcError(INVALID_PARAMS, `The value cannot cross the bridge: ${messageOf(error)}`);
    }
  }

  async #answer(serve: Serve, method: string, message: Message): Promise<void> {
    const { id } = message;
    const isRequest = typeof id === "number" || typeof id === "string";
    try {
      const result = await serve(method, message.params, message);
      if (isRequest) this.#post({ id, result });
    } catch (thrown) {
      if (!isRequest || this.#closed) return;
      const { code, data } = thrown instanceof RpcError ? thrown : { code: INTERNAL_ERROR, data: undefined };
      const error = { code, message: messageOf(thrown) };
      try {
        this.#post({ id, error: { ...error, data } });
      } catch {
        this.#post({ id, error });
      }
    }
  }

  #settle({ id, result, error }: Message): void {
    const waiting = this.#pending.get(id);
    if (!waiting) return;
    this.#pending.delete(id);
    if (!error) return waiting[0](result);
    const code = typeof error.code === "number" ? error.code : INTERNAL_ERROR;
    waiting[1](new RpcError(code, typeof error.message === "string" ? error.message : "", error.data));
  }
}
