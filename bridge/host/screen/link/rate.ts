// How fast the host takes messages from a frame.

/** Messages a second. Calls past their rate wait, and notifications past theirs are dropped. */
export const RATES = {
  call: 2000,
  abandon: 2000,
  console: 200,
  fault: 40,
  picked: 60,
  height: 240,
  library: 20,
  address: 100,
  handlers: 500,
  restart: 20,
  navigated: 240,
};
/** How many messages may be of no use, at once and then a second. Our runtime stays far below that. */
export const WASTE = { most: 3000, perSecond: 100 };

/** A token bucket, which by default holds one second's worth. */
export class Rate {
  #tokens: number;
  #last = performance.now();

  constructor(
    readonly perSecond: number,
    readonly most = perSecond,
  ) {
    this.#tokens = most;
  }

  /** Takes a token if there is one. */
  allows(): boolean {
    this.#refill();
    if (this.#tokens < 1) return false;
    this.#tokens--;
    return true;
  }

  refund(): void {
    this.#tokens++;
  }

  /** Takes tokens, and says how many milliseconds to wait until they are due. */
  reserve(count = 1): number {
    this.#refill();
    return (Math.max(0, -(this.#tokens -= count)) * 1000) / this.perSecond;
  }

  #refill(): void {
    const now = performance.now();
    this.#tokens = Math.min(this.most, this.#tokens + ((now - this.#last) * this.perSecond) / 1000);
    this.#last = now;
  }
}
