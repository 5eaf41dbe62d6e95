// Hands out a text a little at a time, as a model would.

const TICK_MS = 30;

export class Replay {
  readonly #aborter = new AbortController();
  readonly signal = this.#aborter.signal;
  #sent = 0;
  /** Where to hold the stream; undefined while it plays. */
  #holdAt: number | undefined;

  constructor(
    private readonly text: string,
    private readonly charsPerSecond: () => number,
    private readonly onText: (soFar: string) => void,
  ) {}

  get playing(): boolean {
    return this.#holdAt === undefined;
  }

  toggle(): void {
    this.#holdAt = this.playing ? this.#sent : undefined;
  }

  /** Sends the text up to its next quarter, and holds it there. */
  step(): void {
    const quarters = [1, 2, 3, 4].map((quarter) => Math.ceil((this.text.length * quarter) / 4));
    this.#holdAt = quarters.find((end) => end > (this.#holdAt ?? this.#sent)) ?? this.text.length;
  }

  stop(): void {
    this.#aborter.abort();
  }

  async *chunks(): AsyncGenerator<string> {
    let last = performance.now();
    while (this.#sent < this.text.length) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
      this.signal.throwIfAborted();
      const now = performance.now();
      const end = this.#holdAt ?? this.#sent + Math.ceil(((now - last) * this.charsPerSecond()) / 1000);
      last = now;
      const chunk = this.text.slice(this.#sent, end);
      if (!chunk) continue;
      this.#sent += chunk.length;
      this.onText(this.text.slice(0, this.#sent));
      yield chunk;
    }
  }
}
