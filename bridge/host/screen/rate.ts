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

  /** Takes a token, and says how many milliseconds to wait until it is due. */
  reserve(): number {
    this.#refill();
    return (Math.max(0, -(--this.#tokens)) * 1000) / this.perSecond;
  }

  #refill(): void {
    const now = performance.now();
    this.#tokens = Math.min(this.most, this.#tokens + ((now - this.#last) * this.perSecond) / 1000);
    this.#last = now;
  }
}
