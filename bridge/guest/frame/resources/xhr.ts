// `XMLHttpRequest`, on the frame's `fetch`. It cannot be synchronous.

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const EVENTS = "readystatechange loadstart progress load error abort timeout loadend".split(" ");

export class FetchingRequest extends EventTarget {
  readyState = 0;
  timeout = 0;
  withCredentials = false;
  responseType: XMLHttpRequestResponseType = "";
  readonly upload = new EventTarget();
  #request: { method: string; url: string; headers: Headers } | undefined;
  #answer: Response | undefined;
  #chunks: Uint8Array<ArrayBuffer>[] = [];
  #text = "";
  #value: unknown = null;
  #sending: AbortController | undefined;

  constructor() {
    super();
    // Libraries look for these to see what it can do.
    Object.assign(this, STATES, Object.fromEntries(EVENTS.map((type) => [`on${type}`, null])));
    for (const type of EVENTS)
      this.addEventListener(type, (event) =>
        (Reflect.get(this, `on${type}`) as EventListener | null)?.call(this, event),
      );
  }

  get status(): number {
    return this.#answer?.status ?? 0;
  }
  get statusText(): string {
    return this.#answer?.statusText ?? "";
  }
  get responseURL(): string {
    return this.#answer?.url ?? "";
  }
  get responseText(): string {
    return this.#text;
  }
  get response(): unknown {
    return this.responseType && this.responseType !== "text" ? this.#value : this.#text;
  }

  open(method: string, url: string | URL, isAsync = true): void {
    if (!isAsync) throw new DOMException("A synchronous XMLHttpRequest cannot work here.", "InvalidAccessError");
    this.#sending?.abort();
    [this.#sending, this.#answer, this.#chunks, this.#text, this.#value] = [undefined, undefined, [], "", null];
    this.#request = { method, url: String(url), headers: new Headers() };
    this.#enter(STATES.OPENED);
  }

  setRequestHeader(name: string, value: string): void {
    this.#request?.headers.append(name, value);
  }

  getResponseHeader(name: string): string | null {
    return this.#answer?.headers.get(name) ?? null;
  }

  getAllResponseHeaders(): string {
    return Array.from(this.#answer?.headers ?? [], ([name, value]) => `${name}: ${value}\r\n`).join("");
  }

  overrideMimeType(): void {}

  send(body?: BodyInit | null): void {
    if (!this.#request || this.#sending)
      throw new DOMException("The request must be opened first.", "InvalidStateError");
    const sending = (this.#sending = new AbortController());
    const end = (type: string) => this.#sending === sending && this.#end(type);
    if (this.timeout) setTimeout(end, this.timeout, "timeout");
    this.#tell("loadstart");
    this.#receive(body, sending.signal).then(
      () => end("load"),
      () => end("error"),
    );
  }

  abort(): void {
    if (this.#sending) this.#end("abort");
    this.readyState = STATES.UNSENT;
  }

  async #receive(body: BodyInit | null | undefined, signal: AbortSignal): Promise<void> {
    const { method, url, headers } = this.#request!;
    const answer = (this.#answer = await fetch(url, {
      method,
      headers,
      signal,
      body: /^(get|head)$/i.test(method) ? null : body,
    }));
    this.#enter(STATES.HEADERS_RECEIVED);
    const [reader, decoder] = [answer.body?.getReader(), new TextDecoder()];
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      this.#chunks.push(chunk);
      this.#text += decoder.decode(chunk, { stream: true });
      this.#enter(STATES.LOADING);
      this.#tell("progress");
    }
    const blob = new Blob(this.#chunks, { type: answer.headers.get("content-type") ?? "" });
    if (this.responseType === "blob") this.#value = blob;
    else if (this.responseType === "arraybuffer") this.#value = await blob.arrayBuffer();
    else if (this.responseType === "json") this.#value = await new Response(blob).json().catch(() => null);
  }

  #end(type: string): void {
    if (type !== "load") {
      this.#sending!.abort();
      [this.#answer, this.#text] = [undefined, ""];
    }
    this.#sending = undefined;
    this.#enter(STATES.DONE);
    this.#tell(type);
    this.#tell("loadend");
  }

  #enter(state: number): void {
    this.readyState = state;
    this.dispatchEvent(new Event("readystatechange"));
  }

  #tell(type: string): void {
    const [loaded, total] = [
      this.#chunks.reduce((sum, { length }) => sum + length, 0),
      Number(this.getResponseHeader("content-length")),
    ];
    this.dispatchEvent(new ProgressEvent(type, { loaded, total, lengthComputable: total > 0 }));
  }
}
